//! The style of the inputs that `stress` and `gen` draw: short enough for a brute force, and full of
//! ties and extreme values.
//!
//! Uniform values from a wide range would hardly ever be equal or extreme. So each input first gives
//! each field a random [`Distribution`], and then draws all of that field's values from it.

use super::draw::{
    GraphShape, LetterRequest, NumberRequest, Order, Style, TreeShape, draw, uniform,
};
use super::syntax::Interval;
use super::{Spec, SpecError};
use fastrand::Rng;

/// The largest size that a generator is asked for. The smallest is 1.
pub const MAX_SIZE: usize = 100;
/// The seeds that the judge chooses stay below this, because contestants' generators read the seed
/// into an `int`.
pub const SEED_LIMIT: u32 = 1 << 31;

/// A request to a generator for one input.
#[derive(Clone, Copy)]
pub struct DrawRequest {
    pub seed: u64,
    /// How large the input should be, from 1 to 100. A spec keeps each length to at most this, where
    /// its range allows.
    pub size: usize,
    /// Whether a spec should keep values near zero too, for a brute force that counts up to them.
    pub has_small_values: bool,
}

impl Spec {
    /// Draws a small input. The same request always gives the same input.
    pub fn draw(&self, request: DrawRequest) -> Result<Vec<u8>, SpecError> {
        let mut rng = Rng::with_seed(request.seed);
        // Three fields in four share one distribution, so that a value of one array is likely to
        // occur in another too.
        let shared = Distribution::random(request, &mut rng);
        let mut distributions = vec![shared; self.variables.len()];
        for distribution in &mut distributions {
            if rng.u8(..4) == 0 {
                *distribution = Distribution::random(request, &mut rng);
            }
        }
        let style = SmallStyle { size: request.size, distributions };
        Ok(draw(self, &style, rng.u64(..))?.input)
    }
}

struct SmallStyle {
    size: usize,
    /// The distribution of each field, indexed by slot.
    distributions: Vec<Distribution>,
}

/// How the numbers or the characters of one field are distributed throughout one input.
#[derive(Clone, Copy)]
struct Distribution {
    spread: Spread,
    /// Words use at most this many neighbouring characters of their alphabet.
    max_letter_count: usize,
    /// The index of the first of those characters. It wraps around at the end of the alphabet.
    first_letter: usize,
    /// Whether that first character makes up most of a word, as open cells make up most of a maze.
    favours_first_letter: bool,
}

/// Where in its range a number lies.
#[derive(Clone, Copy)]
enum Spread {
    /// Within this distance of zero, or of the end of the range that is nearest to zero.
    NearZero(i128),
    /// Within this distance of the upper end.
    NearTop(i128),
    /// Anywhere, and one time in eight at an end.
    WholeRange,
    /// Every number of digits is about as likely as any other.
    AnyMagnitude,
    /// Only at the two ends.
    Ends,
}

impl Distribution {
    fn random(request: DrawRequest, rng: &mut Rng) -> Self {
        let size = request.size as i128;
        let spread = match rng.u8(..20) {
            0..4 => Spread::NearZero(rng.i128(1..=3)),
            4..8 => Spread::NearZero(rng.i128(1..=2 * size + 4)),
            _ if request.has_small_values => Spread::NearZero(rng.i128(1..=10 * size + 10)),
            8..10 => Spread::NearTop(rng.i128(1..=size + 1)),
            10..16 => Spread::WholeRange,
            16..19 => Spread::AnyMagnitude,
            _ => Spread::Ends,
        };
        let max_letter_count = match rng.usize(..4) {
            0 => 2,
            1 => 3,
            _ => usize::MAX,
        };
        let first_letter = if rng.bool() { 0 } else { rng.usize(..128) };
        let favours_first_letter = rng.u8(..3) == 0;
        Self { spread, max_letter_count, first_letter, favours_first_letter }
    }
}

impl Style for SmallStyle {
    fn length_cap(&self) -> Option<usize> {
        Some(self.size)
    }

    fn pick_number(&self, request: &NumberRequest, rng: &mut Rng) -> i128 {
        let range = request.range;
        // A size that the caps have narrowed follows no spread, and is often as large as they allow.
        if request.variable.is_size && range.width() <= 2 * self.size as u128 {
            return if rng.u8(..4) == 0 { range.high } else { uniform(rng, range) };
        }
        match self.distributions[request.slot].spread {
            Spread::NearZero(distance) => uniform_near(rng, range, 0, distance),
            Spread::NearTop(distance) => uniform_near(rng, range, range.high, distance),
            Spread::WholeRange if rng.u8(..8) > 0 => uniform(rng, range),
            Spread::AnyMagnitude => {
                // `2 << 125` is the highest power of two in an `i128`.
                let bits = rng.u32(..=range.width().ilog2().min(125));
                uniform_near(rng, range, 0, 2 << bits)
            }
            Spread::WholeRange | Spread::Ends => [range.low, range.high][rng.usize(..2)],
        }
    }

    fn pick_letter(&self, request: &LetterRequest, rng: &mut Rng) -> usize {
        let distribution = self.distributions[request.slot];
        let offset = if distribution.favours_first_letter && rng.u8(..4) > 0 {
            0
        } else {
            rng.usize(..distribution.max_letter_count.min(request.alphabet_size))
        };
        (distribution.first_letter + offset) % request.alphabet_size
    }

    fn pick_option(&self, count: usize, rng: &mut Rng) -> usize {
        rng.usize(..count)
    }

    fn pick_order(&self, rng: &mut Rng) -> Order {
        match rng.u8(..10) {
            0 => Order::Ascending,
            1 => Order::Descending,
            _ => Order::Shuffled,
        }
    }

    fn pick_graph_shape(&self, rng: &mut Rng) -> GraphShape {
        let tree = match rng.u8(..8) {
            0 | 1 => TreeShape::Path,
            2 => TreeShape::Star,
            3 => TreeShape::Balanced,
            _ => TreeShape::Random,
        };
        GraphShape { tree, is_shuffled: rng.u8(..4) > 0 }
    }
}

/// Draws a number of `range` within `distance` of the range's value that is nearest to `target`.
fn uniform_near(rng: &mut Rng, range: Interval, target: i128, distance: i128) -> i128 {
    let centre = range.nearest_to(target);
    let low = range.low.max(centre.saturating_sub(distance));
    let high = range.high.min(centre.saturating_add(distance));
    uniform(rng, Interval { low, high })
}
