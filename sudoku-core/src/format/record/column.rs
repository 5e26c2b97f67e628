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
    /// Lists of records or puzzles, such as one for each level.
    Lists(Vec<Vec<usize>>),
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
        || contains(&own, b"solution")
        || contains(&own, b"answer")
        || place_among(ANSWER_NAMES, name).is_some()
}

pub(super) fn choose(fields: &Fields, options: &ReadOptions) -> Result<Choice, Error> {
    if let Some(name) = &options.column {
        let found = fields.find(name).map(|(path, _)| Choice::Puzzle(path.into()));
        let lists = || guess(fields, options).ok().filter(|it| matches!(it, Choice::Lists(_)));
        return found.or_else(lists).ok_or_else(|| {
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
    let refuse = |message: String| Err(Error::malformed(message).with_remedy(Remedy::Column));
    let best = search.found.iter().min_by_key(|it| (it.claim, it.rank));
    let Some(best) = best.filter(|it| it.claim != Claim::None) else {
        return refuse("no field of this record is a puzzle".into());
    };
    let rivals = search.found.iter().filter(|it| it.rank == best.rank);
    let rivals = rivals.filter(|it| it.rank.is_some() || it.claim == best.claim);
    let outermost = rivals.min_set_by_key(|it| it.rank.map(|_| it.path.len()));
    let (first, last) = (outermost[0], outermost[outermost.len() - 1]);
    let indexes = |hops: &[Hop]| hops.iter().map(|&(index, _)| index).collect_vec();
    // Where the ways to them part, each may go through a list.
    let fork = first.path.iter().zip(&last.path).position(|(a, b)| a != b).unwrap_or(MAX_DEPTH);
    let list = |it: &&Candidate| {
        Some(indexes(&it.path[..fork + it.path.iter().skip(fork).position(|hop| hop.1)?]))
    };
    match outermost.iter().map(list).dedup().collect() {
        Some(lists) => Ok(Choice::Lists(lists)),
        None if outermost.iter().map(|it| &it.value).all_equal() => {
            Ok(Choice::Puzzle(indexes(&first.path).into()))
        }
        None => {
            let (a, b) = (quote(&first.name), quote(&last.name));
            refuse(format!("the fields {a} and {b} could each be the puzzle"))
        }
    }
}

/// Whether a value is an object, or an array of anything but cells.
fn is_container(value: &Value, options: &ReadOptions) -> bool {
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
