//! Which field of a record is its puzzle.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::fields::{Fields, MAX_FIELDS, Name, TOO_MANY_FIELDS, Value};
use super::rules::{is_rule_name, place_among, stem};
use super::value;
use crate::format::parse::{Line, MIN_SYMBOLS, ReadOptions, contains, count, quote, whole_number};
use crate::format::text::array;
use crate::support::{Error, Remedy, listed, quoted};

/// The usual names of the puzzle, best first.
const USUAL_NAMES: &str = "puzzle quiz quizze initialboard initialgrid board grid \
    question given task sudoku problem clue cell value input prompt feature";
/// The place of `question`. The names before it mean the puzzle even if their field is broken.
const QUESTION: usize = 7;
/// The names of answers, and of the grids that the tools add.
const ANSWER_NAMES: &str = "groundtruth ideal target label output completion response reply \
    expected filled canonical possible mistake";
/// How far inside a record its puzzle is looked for.
const MAX_DEPTH: usize = 8;

/// The indexes that lead to what a record holds.
pub(super) enum Choice {
    Puzzle(SmallVec<[usize; 2]>),
    /// A collection, and those of its members that are records, puzzles or lists of them.
    Several(Vec<usize>, Vec<usize>),
}

/// Why a field may be the puzzle, with the best reason first. If one that is named for the puzzle
/// has none, a full grid beside it is the solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A usual name, and a grid that has blanks or is damaged.
    NamedPuzzle,
    /// A sure name, and no grid.
    NamedBroken,
    NamedFullGrid,
    Puzzle,
    /// Digits that are a damaged puzzle, or a long id.
    LongNumber,
    /// A sure name, and a sentence or a number, which may be the puzzle's title or id.
    Description,
    FullGrid,
    None,
}

/// An index on the way to a value, and whether it is that of an item in a list.
type Hop = (usize, bool);

struct Candidate {
    path: Vec<Hop>,
    name: Name,
    value: Value,
    rank: Option<usize>,
    claim: Claim,
}

/// Whether a header with this name is sure to be that of a table of puzzles.
pub(super) fn is_sure_name(name: &[u8]) -> bool {
    place_among(USUAL_NAMES, name).is_some_and(|rank| rank <= QUESTION)
}

fn is_answer_name(name: &[u8]) -> bool {
    let own = stem(name);
    name.ends_with(b"_old")
        || own.starts_with(b"solved")
        || contains(&own, b"solution") && !name.ends_with(b"puzzles")
        || contains(&own, b"answer")
        || place_among(ANSWER_NAMES, name).is_some()
}

pub(super) fn choose(fields: &Fields, options: &ReadOptions) -> Result<Choice, Error> {
    if let Some(name) = &options.column {
        let found = fields.find(name).map(|(path, _)| Choice::Puzzle(path.into()));
        let several = || guess(fields, options).ok().filter(|it| matches!(it, Choice::Several(..)));
        return found.or_else(several).ok_or_else(|| {
            let names = listed(fields.members.iter().take(12).map(|(name, _)| quote(name)), "and");
            Error::malformed(format!("no field is named {}; there are {names}", quoted(name)))
        });
    }
    // Nearly all records have their puzzle as a word or an array, under a name for nothing else.
    let is_grid = |value: &Value| match value.opens(b'[') || value.opens(b'{') {
        true => !is_container(value, options),
        false => value.text().len() >= MIN_SYMBOLS && !value.bytes.contains(&b' '),
    };
    let find = |own: &str| fields.members.iter().position(|(name, _)| name[..] == *own.as_bytes());
    let names = ["puzzle", "quiz", "quizzes"].into_iter();
    match names.filter(|&name| options.answer_field.as_deref() != Some(name)).find_map(find) {
        Some(at) if is_grid(&fields.members[at].1) => Ok(Choice::Puzzle(smallvec![at])),
        _ => guess(fields, options),
    }
}

fn guess(fields: &Fields, options: &ReadOptions) -> Result<Choice, Error> {
    let answer = options.answer_field.as_ref().and_then(|name| Some(fields.find(name)?.0));
    let mut search = Search { answer, options, found: Vec::new(), budget: MAX_FIELDS };
    search.visit(fields, &[], None)?;
    let Some(best) = search
        .found
        .iter()
        .filter(|it| it.claim != Claim::None)
        .min_by_key(|it| (it.claim, it.rank, it.path.len()))
    else {
        return Err(
            Error::malformed("no field of this record is a puzzle").with_remedy(Remedy::Column)
        );
    };
    // A field hides those of its name that are deeper inside its record, as in a history of moves.
    let record = &best.path[..best.path.len() - 1];
    let is_rival = |it: &&Candidate| match best.rank {
        Some(_) => {
            it.rank == best.rank
                && !(it.path.len() > best.path.len() && it.path.starts_with(record))
        }
        None => (it.rank, it.claim) == (None, best.claim),
    };
    among(&search.found.iter().filter(is_rival).collect_vec())
}

/// Rivals are a collection if they are in lists, or alike in all but the digits of their names.
fn among(rivals: &[&Candidate]) -> Result<Choice, Error> {
    let (first, last) = (rivals[0], rivals[rivals.len() - 1]);
    let path = |depth| first.path.iter().take(depth).map(|&(index, _)| index);
    let fork = first.path.iter().zip(&last.path).position(|(a, b)| a != b).unwrap_or(MAX_DEPTH);
    let are_listed = rivals.iter().all(|it| it.path.iter().skip(fork).any(|&(_, is_item)| is_item));
    if !are_listed && rivals.iter().map(|it| &it.value).all_equal() {
        return Ok(Choice::Puzzle(path(MAX_DEPTH).collect()));
    }
    let letters =
        |it: &Candidate| it.name.iter().copied().filter(|it| !it.is_ascii_digit()).collect_vec();
    if !are_listed && !rivals.iter().map(|it| (letters(it), it.claim)).all_equal() {
        let (a, b) = (quote(&first.name), quote(&last.name));
        let message = format!("the fields {a} and {b} could each be the puzzle");
        return Err(Error::malformed(message).with_remedy(Remedy::Column));
    }
    // Of a list, the broken items count too.
    let depth = fork - usize::from(first.path[fork].1);
    let members = rivals.iter().map(|it| it.path[depth].0).dedup();
    Ok(Choice::Several(path(depth).collect(), members.collect()))
}

/// Whether a value is an object, or an array of anything but cells.
pub(super) fn is_container(value: &Value, options: &ReadOptions) -> bool {
    value.opens(b'{')
        || value.opens(b'[') && array::is_list(Line::of(&value.bytes, options).lines())
}

struct Search<'a> {
    answer: Option<Vec<usize>>,
    options: &'a ReadOptions,
    found: Vec<Candidate>,
    budget: usize,
}

impl Search<'_> {
    /// Looks through what stands at `path`. The items of a `list` go by its name.
    fn visit(&mut self, fields: &Fields, path: &[Hop], list: Option<&Name>) -> Result<(), Error> {
        let left = self.budget.checked_sub(fields.members.len());
        self.budget = left.ok_or_else(|| Error::unsupported(TOO_MANY_FIELDS))?;
        for (index, (name, value)) in fields.members.iter().enumerate() {
            let (name, path) = (list.unwrap_or(name), [path, &[(index, list.is_some())]].concat());
            let is_answer = |answer: &Vec<usize>| path.iter().map(|(index, _)| index).eq(answer);
            if is_answer_name(name) || self.answer.as_ref().is_some_and(is_answer) {
                continue;
            }
            if path.len() < MAX_DEPTH && is_container(value, self.options) {
                self.visit(&value.children()?, &path, value.opens(b'[').then_some(name))?;
                continue;
            }
            let rank = place_among(USUAL_NAMES, name);
            let claim = claim(&value.text(), rank, self.options);
            if rank.is_some() || claim != Claim::None && !is_rule_name(name) {
                let (name, value) = (name.clone(), value.clone());
                self.found.push(Candidate { path, name, value, rank, claim });
            }
        }
        Ok(())
    }
}

fn claim(text: &[u8], rank: Option<usize>, options: &ReadOptions) -> Claim {
    let read = match (text.len(), rank) {
        (..7, _) => None,
        (_, Some(_)) => Some(value::read(text, options)),
        (_, None) => value::find(text, options),
    };
    // An id or a list of figures is no damaged puzzle, and neither is a sentence.
    let is_damaged = || {
        let cells = count(text, |byte| byte.is_ascii_digit() || byte == b'.');
        let is_word = !text.contains(&b' ') && !text.contains(&b',') || text.starts_with(b"@");
        is_word && (contains(text, b"..") || contains(text, b"E+"))
            || cells >= 25 && (is_word || text.starts_with(b"[["))
    };
    let is_number = whole_number(text).is_some();
    let is_sentence = text.trim_ascii().contains(&b' ');
    match (read.filter(|read| read.is_ok() || is_damaged()), rank) {
        (Some(Ok(grid)), Some(_)) if grid.view().blanks() == 0 => Claim::NamedFullGrid,
        (Some(Ok(grid)), None) if grid.view().blanks() == 0 => Claim::FullGrid,
        (Some(_), Some(_)) => Claim::NamedPuzzle,
        (Some(Err(_)), None) if is_number => Claim::LongNumber,
        (Some(_), None) => Claim::Puzzle,
        (None, Some(..QUESTION)) if !is_number && !is_sentence => Claim::NamedBroken,
        (None, Some(..=QUESTION)) => Claim::Description,
        (None, _) => Claim::None,
    }
}
