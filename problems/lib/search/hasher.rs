//! A fast hasher, which takes one multiplication for each word of 64 bits. The high half of each
//! product is folded onto the low half, so that every bit of the word affects every bit of the hash.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

/// A hash table's random seed, which is also its hasher: a copy of the seed takes in the words of a
/// key, and then holds the hash so far.
#[derive(Clone, Copy)]
pub struct Seed(u64);

impl Seed {
    /// A seed that differs from run to run. `RandomState` is `std`'s only source of randomness.
    pub fn random() -> Self {
        Self(RandomState::new().build_hasher().finish())
    }
}

impl BuildHasher for Seed {
    type Hasher = Self;

    #[inline]
    fn build_hasher(&self) -> Self {
        *self
    }
}

impl Hasher for Seed {
    /// Mixes once more. After only one product, keys in a regular pattern collide a little too often.
    #[inline]
    fn finish(&self) -> u64 {
        let mut last = *self;
        last.write_u64(0);
        last.0
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    /// Hashes eight bytes at a time. Byte by byte, a `[u8; 9]` would take longer than with `std`'s
    /// hasher.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let words = bytes.chunks_exact(8);
        let rest = words.remainder();
        for word in words {
            self.write_u64(u64::from_le_bytes(word.try_into().unwrap()));
        }
        if !rest.is_empty() {
            let mut word = [0; 8];
            word[..rest.len()].copy_from_slice(rest);
            self.write_u64(u64::from_le_bytes(word));
        }
    }
}
