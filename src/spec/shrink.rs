//! Makes a failing input smaller by its structure. Only valid inputs are tested.
//!
//! First each size is lowered, which drops test cases, elements, columns or vertices along with their
//! count. Then numbers go towards zero, and characters towards the start of their alphabet. That
//! repeats until nothing changes.

mod rewrite;

use super::Spec;
use super::read::{Token, Value};
use super::syntax::Kind;
use rewrite::{Edit, rewrite};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow::{self, Continue};

/// Decides which of the smaller inputs are kept.
pub trait Tester {
    /// Whether `input` fails as the first one did. It must say no to an input that it has seen before.
    fn still_fails(&mut self, input: &[u8]) -> bool;

    /// Whether shrinking should end now.
    fn is_done(&self) -> bool;
}

impl Spec {
    /// It does nothing if `input` is not valid.
    pub fn shrink(&self, input: &[u8], tester: &mut dyn Tester) {
        let Ok(value) = self.read(input) else { return };
        let mut shrinker = Shrinker {
            spec: self,
            tester,
            input: input.to_vec(),
            tokens: tokens_of(&value),
            value,
        };
        loop {
            let before = shrinker.input.clone();
            if shrinker.round().is_break() || shrinker.input == before {
                return;
            }
        }
    }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    tester: &'a mut dyn Tester,
    /// The smallest input so far, its structure, and its numbers and words in reading order.
    input: Vec<u8>,
    value: Value,
    tokens: Vec<Token>,
}

/// It breaks when the tester is done.
type Step<T = ()> = ControlFlow<(), T>;

impl Shrinker<'_> {
    fn round(&mut self) -> Step {
        self.for_each_token(Self::lower_size)?;
        self.lower_to_ranks()?;
        self.lower_equal_numbers()?;
        self.for_each_token(|shrinker, place| shrinker.lower_together(&[place]))?;
        self.rename_letters()?;
        self.for_each_token(Self::lower_letters)
    }

    /// The tokens may become fewer on the way.
    fn for_each_token(&mut self, shrink: impl Fn(&mut Self, usize) -> Step) -> Step {
        let mut place = 0;
        while place < self.tokens.len() {
            shrink(self, place)?;
            place += 1;
        }
        Continue(())
    }

    /// Tells whether the edit was kept.
    fn attempt(&mut self, edit: Edit) -> Step<bool> {
        if self.tester.is_done() {
            return ControlFlow::Break(());
        }
        if let Some(input) = rewrite(self.spec, &self.value, edit)
            && input != self.input
            && let Ok(value) = self.spec.read(&input)
            && self.tester.still_fails(&input)
        {
            self.input = input;
            self.tokens = tokens_of(&value);
            self.value = value;
            return Continue(true);
        }
        Continue(false)
    }

    fn is_size(&self, token: &Token) -> bool {
        self.spec.variables[token.slot].is_size
    }

    /// The numbers that are no sizes, by their places among the tokens.
    fn plain_numbers(&self) -> impl Iterator<Item = (usize, &Token)> {
        self.tokens.iter().enumerate().filter(|(_, it)| it.letters.is_none() && !self.is_size(it))
    }

    /// Drops as much as the range allows, then halves of that, and so on down to single places.
    fn lower_size(&mut self, place: usize) -> Step {
        let token = &self.tokens[place];
        let mut width =
            if self.is_size(token) { token.number.saturating_sub(token.range.0) } else { 0 };
        while width > 0 {
            let mut from = 0;
            while let Some(token) = self.tokens.get(place).cloned()
                && token.number.saturating_sub(token.range.0) >= width
                && from < token.number.clamp(1, self.input.len() as i128 + 1)
            {
                let numbers = HashMap::from([(token.id, token.number - width)]);
                let edit = Edit { numbers, drop_from: from as usize, ..Edit::default() };
                let renumbering = Edit { renumbered_by: Some(token), ..edit.clone() };
                if !self.attempt(renumbering)? && !self.attempt(edit)? {
                    from = from.saturating_add(width);
                }
            }
            width = if width == 1 { 0 } else { width - width / 2 };
        }
        Continue(())
    }

    /// Many faults depend only on how numbers compare, so `70 3 70 98` is tried as `2 1 2 3`.
    fn lower_to_ranks(&mut self) -> Step {
        let sorted: BTreeSet<_> =
            self.plain_numbers().map(|(_, it)| it.number).filter(|&it| it > 0).collect();
        let ranks: BTreeMap<_, _> = sorted.into_iter().zip(1..).collect();
        let ranked =
            self.plain_numbers().filter_map(|(_, it)| Some((it.id, *ranks.get(&it.number)?)));
        self.attempt(Edit { numbers: ranked.collect(), ..Edit::default() })?;
        Continue(())
    }

    /// A fault that needs a tie survives only if the equal numbers fall together.
    fn lower_equal_numbers(&mut self) -> Step {
        let mut places = BTreeMap::<i128, Vec<usize>>::new();
        for (place, token) in self.plain_numbers() {
            places.entry(token.number).or_default().push(place);
        }
        for equal in places.values().filter(|places| places.len() > 1) {
            self.lower_together(equal)?;
        }
        Continue(())
    }

    /// Gives these numbers the value nearest to zero that still fails, as far as bisection finds it.
    fn lower_together(&mut self, places: &[usize]) -> Step {
        let tokens: Vec<_> = places.iter().filter_map(|&place| self.tokens.get(place)).collect();
        let Some(first) = tokens.first().filter(|it| it.letters.is_none() && !self.is_size(it))
        else {
            return Continue(());
        };
        let ids: Vec<_> = tokens.iter().map(|token| token.id).collect();
        let mut failing = first.number;
        let mut passing = 0.clamp(first.range.0, first.range.1);
        let set = |number| Edit {
            numbers: ids.iter().map(|&id| (id, number)).collect(),
            ..Edit::default()
        };
        // The smallest few are tried in turn, since what fails need not be all on one side.
        let direction = failing.cmp(&passing) as i128;
        for _ in 0..4 {
            if passing == failing || self.attempt(set(passing))? {
                return Continue(());
            }
            passing += direction;
        }
        passing -= direction;
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            if self.attempt(set(middle))? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        Continue(())
    }

    fn alphabet_of(&self, token: &Token) -> Vec<u8> {
        let alphabet =
            self.spec.root.descendants().into_iter().find_map(|field| match &field.kind {
                Kind::Word(word) if word.length.slot == token.slot => Some(word.alphabet.clone()),
                _ => None,
            });
        alphabet.unwrap_or_default()
    }

    /// Tries `xqx` as `aba`, in all words at once.
    fn rename_letters(&mut self) -> Step {
        let Some(first) = self.tokens.iter().find(|it| it.letters.is_some()) else {
            return Continue(());
        };
        let alphabet = self.alphabet_of(first);
        let words = || self.tokens.iter().filter_map(|it| Some((it.id, it.letters.as_ref()?)));
        let used = alphabet.iter().filter(|letter| words().any(|(_, word)| word.contains(letter)));
        let names: HashMap<_, _> = used.zip(&alphabet).collect();
        let rename = |word: &[u8]| word.iter().map(|it| **names.get(it).unwrap_or(&it)).collect();
        let words = words().map(|(id, word)| (id, rename(word))).collect();
        self.attempt(Edit { words, ..Edit::default() })?;
        Continue(())
    }

    fn lower_letters(&mut self, place: usize) -> Step {
        let Token { id, letters: Some(mut word), .. } = self.tokens[place].clone() else {
            return Continue(());
        };
        let alphabet = self.alphabet_of(&self.tokens[place]);
        for position in 0..word.len() {
            let rank = alphabet.iter().position(|&letter| letter == word[position]).unwrap_or(0);
            for &letter in &alphabet[..rank.min(3)] {
                let mut lowered = word.clone();
                lowered[position] = letter;
                let words = HashMap::from([(id, lowered.clone())]);
                if self.attempt(Edit { words, ..Edit::default() })? {
                    word = lowered;
                    break;
                }
            }
        }
        Continue(())
    }
}

fn tokens_of(value: &Value) -> Vec<Token> {
    match value {
        Value::Token(token) => vec![token.clone()],
        Value::List(values) => values.iter().flat_map(tokens_of).collect(),
        Value::Option(_, value) => tokens_of(value),
    }
}
