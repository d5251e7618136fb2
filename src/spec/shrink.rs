//! Makes a failing input smaller by editing its structure. Only valid inputs are tested.
//!
//! First each size is lowered, which drops test cases, elements, columns or vertices along with their
//! count. Then numbers move towards zero, and characters towards the start of their alphabet. These
//! passes repeat until nothing changes.
//!
//! This module chooses each [`Edit`], and [`rewrite`](mod@rewrite) applies it.

mod contract;
mod rewrite;

use super::Spec;
use super::read::{Node, Token};
use super::syntax::FieldKind;
use rewrite::{Edit, rewrite};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow::{self, Break, Continue};

/// This many values nearest to zero are each tried before bisection starts, because the failing
/// values need not all lie on one side of a threshold.
const VALUES_TRIED_IN_TURN: usize = 4;
/// A character is lowered only to one of this many first characters of its alphabet.
const LETTERS_TRIED: usize = 3;

/// Tests the smaller inputs that shrinking proposes. Shrinking returns nothing, so the tester must
/// remember the last input that failed.
pub trait ShrinkTester {
    /// Whether `input` fails in the same way as the original input. For an input that was tested
    /// before, the answer must be false, so that shrinking cannot go round in circles.
    fn still_fails(&mut self, input: &[u8]) -> bool;

    /// Whether shrinking should end now.
    fn is_done(&self) -> bool;
}

impl Spec {
    /// Proposes ever smaller valid inputs to `tester`. Does nothing if `input` itself is not valid.
    pub fn shrink(&self, input: &[u8], tester: &mut dyn ShrinkTester) {
        let Ok(tree) = self.read(input) else { return };
        let tokens = tokens_of(&tree);
        let mut shrinker = Shrinker { spec: self, tester, input: input.to_vec(), tree, tokens };
        loop {
            let before = shrinker.input.clone();
            if shrinker.run_all_passes().is_break() || shrinker.input == before {
                return;
            }
        }
    }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    tester: &'a mut dyn ShrinkTester,
    /// The smallest failing input so far.
    input: Vec<u8>,
    /// The structure of that input.
    tree: Node,
    /// The numbers and words of that input, in reading order.
    tokens: Vec<Token>,
}

/// The result of a step of shrinking. It is `Break` once the tester is done, so `?` ends all shrinking.
type UnlessDone<T = ()> = ControlFlow<(), T>;

impl Shrinker<'_> {
    fn run_all_passes(&mut self) -> UnlessDone {
        self.for_each_token(Self::lower_size)?;
        self.lower_to_ranks()?;
        self.lower_equal_values()?;
        self.for_each_token(|shrinker, index| shrinker.lower_together(&[index]))?;
        self.rename_letters()?;
        self.for_each_token(Self::lower_letters)
    }

    /// Calls `shrink` with the index of each token. Any call may remove tokens.
    fn for_each_token(&mut self, shrink: impl Fn(&mut Self, usize) -> UnlessDone) -> UnlessDone {
        let mut index = 0;
        while index < self.tokens.len() {
            shrink(self, index)?;
            index += 1;
        }
        Continue(())
    }

    /// Keeps the edit if it gives a different input that is valid and still fails. Returns whether it did.
    fn try_edit(&mut self, edit: Edit) -> UnlessDone<bool> {
        if self.tester.is_done() {
            return Break(());
        }
        if let Some(input) = rewrite(self.spec, &self.tree, edit)
            && input != self.input
            && let Ok(tree) = self.spec.read(&input)
            && self.tester.still_fails(&input)
        {
            self.input = input;
            self.tokens = tokens_of(&tree);
            self.tree = tree;
            return Continue(true);
        }
        Continue(false)
    }

    fn is_size(&self, token: &Token) -> bool {
        self.spec.variables[token.slot].is_size
    }

    /// Whether the token is a *value*: a number that is not a size.
    fn is_value(&self, token: &Token) -> bool {
        token.letters.is_none() && !self.is_size(token)
    }

    /// If the token is a size, lowers it and drops a chunk of what it counts. The first chunk is as
    /// long as the size's range allows, and then the length is halved down to 1. Chunks of each
    /// length are tried from the front to the back.
    fn lower_size(&mut self, index: usize) -> UnlessDone {
        let excess = |size: &Token| size.number.saturating_sub(size.range.low);
        if !self.is_size(&self.tokens[index]) {
            return Continue(());
        }
        let mut chunk = excess(&self.tokens[index]);
        while chunk > 0 {
            let mut chunk_start = 0;
            // A size can be far larger than any array of the input, which its bytes bound.
            while let Some(size) = self.tokens.get(index).cloned()
                && excess(&size) >= chunk
                && chunk_start < size.number.clamp(1, self.input.len() as i128 + 1)
            {
                let numbers = HashMap::from([(size.id, size.number - chunk)]);
                let plain = Edit { numbers, drop_from: chunk_start as usize, ..Edit::default() };
                let renumbering = Edit { renumbered_by: Some(size), ..plain.clone() };
                let is_dropped = self.try_edit(renumbering)? || self.try_edit(plain)?;
                // After a drop, the next chunk has moved up to the same start.
                if !is_dropped {
                    chunk_start = chunk_start.saturating_add(chunk);
                }
            }
            chunk = if chunk == 1 { 0 } else { chunk - chunk / 2 };
        }
        Continue(())
    }

    /// Replaces all positive values by their ranks, so `70 3 70 98` is tried as `2 1 2 3`. Many bugs
    /// depend only on how numbers compare.
    fn lower_to_ranks(&mut self) -> UnlessDone {
        let positive =
            || self.tokens.iter().filter(|token| self.is_value(token) && token.number > 0);
        let sorted: BTreeSet<i128> = positive().map(|token| token.number).collect();
        let ranks: BTreeMap<i128, i128> = sorted.into_iter().zip(1..).collect();
        let numbers = positive().map(|token| (token.id, ranks[&token.number])).collect();
        self.try_edit(Edit { numbers, ..Edit::default() })?;
        Continue(())
    }

    /// Lowers each group of equal values together, because a bug that needs a tie would disappear if
    /// one of them changed alone.
    fn lower_equal_values(&mut self) -> UnlessDone {
        let mut indices_by_value = BTreeMap::<i128, Vec<usize>>::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if self.is_value(token) {
                indices_by_value.entry(token.number).or_default().push(index);
            }
        }
        for indices in indices_by_value.values() {
            if indices.len() > 1 {
                self.lower_together(indices)?;
            }
        }
        Continue(())
    }

    /// Sets the equal values at `indices` to the number nearest to zero that still fails, as far as
    /// bisection can find it.
    fn lower_together(&mut self, indices: &[usize]) -> UnlessDone {
        let tokens: Vec<_> = indices.iter().filter_map(|&index| self.tokens.get(index)).collect();
        let Some(first) = tokens.first().filter(|token| self.is_value(token)) else {
            return Continue(());
        };
        let ids: Vec<_> = tokens.iter().map(|token| token.id).collect();
        let set_all_to = |number| Edit {
            numbers: ids.iter().map(|&id| (id, number)).collect(),
            ..Edit::default()
        };
        let mut failing = first.number;
        let mut candidate = first.range.nearest_to(0);
        let direction = if failing < candidate { -1 } else { 1 };
        for _ in 0..VALUES_TRIED_IN_TURN {
            if candidate == failing || self.try_edit(set_all_to(candidate))? {
                return Continue(());
            }
            candidate += direction;
        }

        let mut passing = candidate - direction;
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            if self.try_edit(set_all_to(middle))? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        Continue(())
    }

    /// Replaces the characters that are in use by the first ones of the alphabet, in all words at
    /// once and keeping their order. So `xqx` is tried as `bab`. The alphabet is that of the first word.
    fn rename_letters(&mut self) -> UnlessDone {
        let Some(first_word) = self.tokens.iter().find(|token| token.letters.is_some()) else {
            return Continue(());
        };
        let alphabet = alphabet_of(self.spec, first_word);
        let is_used = |letter: &u8| {
            let mut words = self.tokens.iter().filter_map(|token| token.letters.as_ref());
            words.any(|word| word.contains(letter))
        };
        let used = alphabet.iter().copied().filter(is_used);
        let replacements: HashMap<u8, u8> = used.zip(alphabet.iter().copied()).collect();

        let mut words = HashMap::new();
        for token in &self.tokens {
            if let Some(word) = &token.letters {
                let renamed = word.iter().map(|letter| *replacements.get(letter).unwrap_or(letter));
                words.insert(token.id, renamed.collect());
            }
        }
        self.try_edit(Edit { words, ..Edit::default() })?;
        Continue(())
    }

    /// If the token is a word, tries each of its characters as an earlier one of its alphabet.
    fn lower_letters(&mut self, index: usize) -> UnlessDone {
        let token = &self.tokens[index];
        let Some(mut word) = token.letters.clone() else { return Continue(()) };
        let id = token.id;
        let alphabet = alphabet_of(self.spec, token);
        for position in 0..word.len() {
            // A character of `once` is not in the alphabet, and stays as it is.
            let rank = alphabet.iter().position(|&letter| letter == word[position]).unwrap_or(0);
            for &letter in &alphabet[..rank.min(LETTERS_TRIED)] {
                let mut lowered = word.clone();
                lowered[position] = letter;
                let words = HashMap::from([(id, lowered.clone())]);
                if self.try_edit(Edit { words, ..Edit::default() })? {
                    word = lowered;
                    break;
                }
            }
        }
        Continue(())
    }
}

/// The alphabet of the field that read a word.
fn alphabet_of<'a>(spec: &'a Spec, token: &Token) -> &'a [u8] {
    for field in spec.root.descendants() {
        if let FieldKind::Word(word) = &field.kind
            && word.length.slot == token.slot
        {
            return &word.alphabet;
        }
    }
    &[]
}

fn tokens_of(node: &Node) -> Vec<Token> {
    match node {
        Node::Token(token) => vec![token.clone()],
        Node::List(nodes) => nodes.iter().flat_map(tokens_of).collect(),
        Node::Choice(_, node) => tokens_of(node),
    }
}
