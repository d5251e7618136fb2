//! The style of the inputs that `stress` and `gen` draw: short enough for a brute force, and full of
//! ties and extreme values.

use super::draw::{GraphShape, Order, Pick, Style, TreeShape, draw, uniform};
use super::expression::Slot;
use super::{Spec, SpecError};
use fastrand::Rng;

/// What a generator is asked for.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    /// From 1 to 100. A spec keeps lengths to it, where their ranges allow.
    pub size: usize,
    /// A spec then keeps values near zero too, for a brute force that counts up to them.
    pub has_small_values: bool,
}

impl Spec {
    pub fn draw(&self, request: Draw) -> Result<Vec<u8>, SpecError> {
        let mut rng = Rng::with_seed(request.seed);
        // Most fields share one spread, so that a value of one array occurs in another too.
        let common = Habit::random(request, &mut rng);
        let habit = |_| if rng.u8(..4) == 0 { Habit::random(request, &mut rng) } else { common };
        let habits = (0..self.variables.len()).map(habit).collect();
        let style = Small { size: request.size, habits };
        Ok(draw(self, &style, rng.u64(..))?.input)
    }
}

struct Small {
    size: usize,
    /// By slot.
    habits: Vec<Habit>,
}

/// How the values of one field are spread, throughout one input.
#[derive(Clone, Copy)]
struct Habit {
    spread: Spread,
    /// How many different characters a word has at most, and where in the alphabet they start.
    letter_count: usize,
    first_letter: usize,
    /// Whether the first of them is most of the word, as open cells are most of a maze.
    has_main_letter: bool,
}

#[derive(Clone, Copy)]
enum Spread {
    /// Within this distance of zero, or of the end of the range that is nearest to zero.
    NearZero(i128),
    /// Within this distance of the upper end.
    NearTop(i128),
    /// Anywhere, and now and then at an end.
    Whole,
    /// Every number of digits is as likely as any other.
    AnyMagnitude,
    /// Only at the ends.
    Ends,
}

impl Habit {
    fn random(request: Draw, rng: &mut Rng) -> Self {
        let size = request.size as i128;
        let spread = match rng.u8(..20) {
            0..4 => Spread::NearZero(rng.i128(1..=3)),
            4..8 => Spread::NearZero(rng.i128(1..=2 * size + 4)),
            _ if request.has_small_values => Spread::NearZero(rng.i128(1..=10 * size + 10)),
            8..10 => Spread::NearTop(rng.i128(1..=size + 1)),
            10..16 => Spread::Whole,
            16..19 => Spread::AnyMagnitude,
            _ => Spread::Ends,
        };
        Self {
            spread,
            letter_count: [2, 3, usize::MAX, usize::MAX][rng.usize(..4)],
            first_letter: if rng.bool() { 0 } else { rng.usize(..128) },
            has_main_letter: rng.u8(..3) == 0,
        }
    }
}

impl Style for Small {
    fn size(&self) -> Option<usize> {
        Some(self.size)
    }

    fn number(&self, &Pick { slot, variable, low, high, .. }: &Pick, rng: &mut Rng) -> i128 {
        if variable.is_size && high.abs_diff(low) <= 2 * self.size as u128 {
            return if rng.u8(..4) == 0 { high } else { uniform(rng, low, high) };
        }
        let near_zero = |distance: i128, rng: &mut Rng| {
            let zero = 0.clamp(low, high);
            uniform(
                rng,
                low.max(zero.saturating_sub(distance)),
                high.min(zero.saturating_add(distance)),
            )
        };
        match self.habits[slot].spread {
            Spread::NearZero(distance) => near_zero(distance, rng),
            Spread::NearTop(distance) => uniform(rng, low.max(high.saturating_sub(distance)), high),
            Spread::Whole if rng.u8(..8) > 0 => uniform(rng, low, high),
            Spread::AnyMagnitude => {
                let bits = rng.u32(..=high.abs_diff(low).ilog2().min(125));
                near_zero(2 << bits, rng)
            }
            Spread::Whole | Spread::Ends => [low, high][rng.usize(..2)],
        }
    }

    fn letter(&self, slot: Slot, count: usize, _row: usize, _place: usize, rng: &mut Rng) -> usize {
        let habit = self.habits[slot];
        let is_main = habit.has_main_letter && rng.u8(..4) > 0;
        let letter = if is_main { 0 } else { rng.usize(..habit.letter_count.min(count)) };
        (habit.first_letter + letter) % count
    }

    fn option(&self, count: usize, rng: &mut Rng) -> usize {
        rng.usize(..count)
    }

    fn order(&self, rng: &mut Rng) -> Order {
        match rng.u8(..10) {
            0 => Order::Ascending,
            1 => Order::Descending,
            _ => Order::Shuffled,
        }
    }

    fn graph(&self, rng: &mut Rng) -> GraphShape {
        let tree = match rng.u8(..8) {
            0 | 1 => TreeShape::Path,
            2 => TreeShape::Star,
            3 => TreeShape::Balanced,
            _ => TreeShape::Random,
        };
        GraphShape { tree, is_relabelled: rng.u8(..4) > 0 }
    }
}
