//! A variant as words, such as `@diagonal` and `@cage=12:r1c1,r1c2`.
//!
//! Words come before their puzzle, so they are gathered first, and fitted to its size later.

use std::str::FromStr;

use itertools::Itertools;
use memchr::memchr_iter;
use strsim::damerau_levenshtein;

use super::cage::CAGE;
use super::list::{RULES, rule_named};
use super::regions::{self, Division};
use super::syntax::{self, ParsedClue, split_at_byte};
use crate::model::{
    Boxes, Clue, ClueView, Layout, MAX_CLUES, MAX_VARIANT_SIZE, PuzzleView, Shape, Variant,
};
use crate::support::{Error, Position, quoted};

/// The words of one puzzle's variant, before its size is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct VariantWords {
    division: Option<Placed<Division>>,
    /// Those without a value come first, each once and in the order of the list of rules.
    clues: Vec<Placed<ParsedClue>>,
    /// Where the first word stands.
    start: Option<Position>,
}

/// A value, and where a file gave it.
type Placed<T> = (T, Option<Position>);

impl VariantWords {
    /// The name of every word, without its `@`.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        RULES.iter().map(|rule| rule.word).chain(Division::WORDS)
    }

    /// Whether `word`, without its `@`, names a rule. Its value may still be wrong.
    pub(crate) fn is_known(word: &str) -> bool {
        let name = name_and_value(word).0;
        Self::names().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// The known word that `word` is a slip for, if there is one. A word of up to six letters
    /// allows one wrong letter, and a longer one two. Three letters are too few to tell.
    pub(crate) fn nearest(word: &str) -> Option<&'static str> {
        let (distance, known) = closest(word);
        (distance <= (known.len().saturating_sub(1) / 3).min(2)).then_some(known)
    }

    /// Whether there is no word.
    pub(crate) fn is_empty(&self) -> bool {
        self.division.is_none() && self.clues.is_empty()
    }

    /// The size that the boxes or the regions imply.
    pub(crate) fn size(&self) -> Option<usize> {
        self.division.as_ref()?.0.size()
    }

    /// Whether the board is a Latin square, which can have any size.
    pub(crate) fn is_latin(&self) -> bool {
        matches!(self.division, Some((Division::Latin, _)))
    }

    /// Adds a word, without its `@`.
    pub(crate) fn add(&mut self, word: &str, position: Option<Position>) -> Result<(), Error> {
        self.start = self.start.or(position);
        let (name, value) = name_and_value(word);
        let added = if let Some(rule) = rule_named(name) {
            let clue = ParsedClue::parse(rule, value).map_err(Error::malformed);
            clue.and_then(|clue| self.push(clue, position))
        } else if let Some(division) = Division::parse(name, value) {
            division.and_then(|division| self.divide(division, position))
        } else {
            let (word, known) = (quoted(word), closest(word).1);
            Err(Error::malformed(format!("{word} is not a variant; the nearest word is @{known}")))
        };
        added.map_err(|error| error.at_any(position))
    }

    /// Adds a list of words, with or without their `@`, between spaces or commas.
    pub(crate) fn add_list(&mut self, list: &str, position: Option<Position>) -> Result<(), Error> {
        split_list(list).try_for_each(|word| self.add(word.trim_start_matches('@'), position))
    }

    /// Adds a cage of cells that are numbered in row-major order on a board of `size`.
    pub(crate) fn add_cage(
        &mut self,
        sum: usize,
        cells: impl Iterator<Item = usize>,
        size: usize,
    ) -> Result<(), Error> {
        let mut cage = ParsedClue::of(&CAGE);
        cage.numbers.push(sum.try_into().unwrap_or(u32::MAX));
        cage.cells.extend(cells.map(|cell| ((cell / size + 1) as u16, (cell % size + 1) as u16)));
        self.push(cage, None)
    }

    fn push(&mut self, clue: ParsedClue, position: Option<Position>) -> Result<(), Error> {
        if clue.rule.layout == Layout::Board {
            let rank = |clue: &ParsedClue| {
                (!clue.cells.is_empty(), RULES.iter().position(|&rule| rule == clue.rule))
            };
            if let Err(at) = self.clues.binary_search_by_key(&rank(&clue), |(own, _)| rank(own)) {
                self.clues.insert(at, (clue, position));
            }
        } else if self
            .clues
            .get(self.clues.len().wrapping_sub(MAX_CLUES))
            .is_some_and(|(own, _)| !own.cells.is_empty())
        {
            let message = format!("the cages and other clues are over the limit of {MAX_CLUES}");
            return Err(Error::unsupported(message));
        } else {
            // Room for a killer's cages at once.
            self.clues.reserve(if self.clues.is_empty() { 40 } else { 0 });
            self.clues.push((clue, position));
        }
        Ok(())
    }

    fn divide(&mut self, division: Division, position: Option<Position>) -> Result<(), Error> {
        if self.division.as_ref().is_some_and(|(earlier, _)| *earlier != division) {
            return Err(Error::malformed(
                "a puzzle can have only one of @box, @latin and @regions",
            ));
        }
        self.division = Some((division, position));
        Ok(())
    }

    /// The shape and the rules of a board of `size`. `usual` gives its shape if no word does.
    pub(crate) fn fit(
        &self,
        size: usize,
        usual: impl FnOnce() -> Result<Shape, Error>,
    ) -> Result<(Shape, Variant), Error> {
        let (shape, boxes) = match &self.division {
            None => (usual()?, Boxes::Implied),
            Some((division, at)) => division.fit(size).map_err(|error| error.at_any(*at))?,
        };
        if size > MAX_VARIANT_SIZE && (boxes != Boxes::Implied || !self.clues.is_empty()) {
            let message = format!("variants end at size {MAX_VARIANT_SIZE}, and this is a {shape}");
            return Err(Error::malformed(message).at_any(self.start));
        }
        let mut clues = Vec::with_capacity(self.clues.len());
        for (parsed, position) in &self.clues {
            let refusal = |message| Error::malformed(message).at_any(*position);
            let clue = parsed.fit(shape).map_err(refusal)?;
            check(ClueView { clue: &clue, shape, boxes: &boxes, all: &[] }).map_err(refusal)?;
            clues.push(clue);
        }
        Ok((shape, Variant { boxes, clues }))
    }
}

impl FromStr for VariantWords {
    type Err = Error;

    /// Reads a list such as `diagonal,anti-king`.
    fn from_str(list: &str) -> Result<Self, Error> {
        let mut words = Self::default();
        words.add_list(list, None)?;
        Ok(words)
    }
}

fn check(clue: ClueView<'_>) -> Result<(), String> {
    let (word, limit) = (clue.rule.word, clue.rule.max_size());
    if clue.shape.size() > limit {
        return Err(format!("@{word} ends at size {limit}, and this is a {}", clue.shape));
    }
    (clue.rule.check)(clue)
}

fn name_and_value(word: &str) -> (&str, Option<&str>) {
    split_at_byte(word, b'=').map_or((word, None), |(name, value)| (name, Some(value)))
}

/// The known word that takes the fewest edits, and their number. Hyphens, case and a plural cost
/// nothing, and a rule also answers to its noun.
fn closest(word: &str) -> (usize, &'static str) {
    /// No known word is as long, and the edits of a long text take long to count.
    const MAX_LETTERS: usize = 32;
    let letters = |text: &str| {
        let letters = text.chars().filter(|letter| !"-_ ".contains(*letter)).take(MAX_LETTERS);
        letters.collect::<String>().to_lowercase()
    };
    let name = letters(name_and_value(word).0);
    let forms = [Some(&name[..]), name.strip_suffix('s'), name.strip_suffix("es")];
    let nouns = RULES.iter().map(|rule| (rule.noun, rule.word)).filter(|(noun, _)| noun.len() > 1);
    let spellings = VariantWords::names().map(|known| (known, known)).chain(nouns);
    let distance = |(spelling, known)| {
        let spelling = letters(spelling);
        let is_plural = spelling.len() > 1 && forms.contains(&Some(&spelling));
        (if is_plural { 0 } else { damerau_levenshtein(&name, &spelling) }, known)
    };
    spellings.map(distance).min_by_key(|&(edits, _)| edits).unwrap_or_default()
}

/// The words of a list. A comma goes on with its word before a cell, and between values.
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let first_word_end = |text: &str| {
        // Only a short start of a word is looked at, so that a long one takes linear time.
        let is_in_prefix =
            |start: &str| start.len() < 64 && start.contains('=') && !start.contains(':');
        let ends_word = |&comma: &usize| match text.as_bytes()[comma + 1..] {
            [b'r' | b'R', b'0'..=b'9', ..] => false,
            [b'0'..=b'9', ..] => !is_in_prefix(&text[..comma]),
            _ => true,
        };
        memchr_iter(b',', text.as_bytes()).find(ends_word).unwrap_or(text.len())
    };
    let words = list.split_whitespace().flat_map(move |mut text| {
        std::iter::from_fn(move || {
            let word = &text[..first_word_end(text)];
            let before = std::mem::take(&mut text);
            text = before.get(word.len() + 1..).unwrap_or_default();
            (!before.is_empty()).then_some(word)
        })
    });
    words.filter(|word| !word.is_empty())
}

impl ClueView<'_> {
    /// Its word, without the `@`.
    pub(crate) fn word(self) -> String {
        syntax::word(&self, self.shape)
    }
}

impl PuzzleView<'_> {
    /// The words of its variant, without their `@`. Boxes that are not square have one too.
    pub fn variant_words(self) -> impl Iterator<Item = String> {
        self.division_word().into_iter().chain(self.clues().map(ClueView::word))
    }

    /// Words that are the same for puzzles whose rules differ only in the order of words or cells.
    pub(crate) fn canonical_words(self) -> impl Iterator<Item = String> {
        let word = |clue: ClueView<'_>| {
            let mut cells = clue.cells.clone();
            if matches!(clue.rule.layout, Layout::Each | Layout::Set) {
                cells.sort_unstable();
            } else if !clue.rule.is_directed && cells.iter().rev().lt(&cells) {
                cells.reverse();
            }
            syntax::word(&Clue { cells, ..clue.clue.clone() }, clue.shape)
        };
        self.division_word().into_iter().chain(self.clues().map(word).sorted().dedup())
    }

    fn division_word(self) -> Option<String> {
        regions::word(self.variant.map_or(&Boxes::Implied, |variant| &variant.boxes), self.shape())
    }
}
