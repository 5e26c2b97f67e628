//! Which field of a record is its puzzle.

use itertools::Itertools;

use super::fields::{Fields, Value};
use super::json::children;
use super::rules::{is_rule_name, stem};
use super::value;
use crate::format::parse::bytes::{contains, count, quote, whole_number};
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::text::array;
use crate::support::{Error, Position, Remedy, listed};

/// The usual names of the puzzle, as [`stem`] gives them, best first.
const USUAL_NAMES: [&str; 18] = [
    "puzzle",
    "quiz",
    "quizze",
    "initialboard",
    "initialgrid",
    "board",
    "grid", // Always the puzzle.
    "question",
    "given",
    "task",
    "sudoku",
    "problem",
    "clue",
    "cell",
    "value",
    "input",
    "prompt",
    "feature",
];
/// The names before this one mean the puzzle even if their field is broken.
const SURE_NAMES: usize = 7;
/// The names of answers, and of the grids that the tools add.
const ANSWER_NAMES: [&str; 14] = [
    "groundtruth",
    "ideal",
    "target",
    "label",
    "output",
    "completion",
    "response",
    "reply",
    "expected",
    "solved",
    "filled",
    "canonical",
    "possible",
    "mistake",
];
/// How far inside a record its puzzle is looked for.
const MAX_DEPTH: usize = 8;
const MAX_VALUES: usize = 1 << 20;

pub(super) enum Choice {
    /// The indexes that lead to the puzzle.
    Field(Vec<usize>),
    /// The indexes that lead to a list of records or puzzles.
    List(Vec<usize>),
}

/// What a value holds, with the likeliest to be the puzzle first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// A grid that has blanks, or is damaged.
    Puzzle,
    /// Digits that are a damaged puzzle, or a long id.
    LongNumber,
    Nothing,
    /// A sentence or a number, which may be the puzzle's title or id.
    Description,
    FullGrid,
}

struct Candidate<'a> {
    /// Each index on the way to it, and whether that is of an item in a list.
    path: Vec<(usize, bool)>,
    name: Vec<u8>,
    value: Value<'a>,
    rank: Option<usize>,
    content: Content,
}

fn rank(name: &[u8]) -> Option<usize> {
    USUAL_NAMES.iter().position(|usual| usual.bytes().eq(stem(name)))
}

/// Whether a header with this name is sure to be that of a table of puzzles.
pub(super) fn is_sure_name(name: &[u8]) -> bool {
    rank(name).is_some_and(|rank| rank <= SURE_NAMES)
}

fn is_answer_name(name: &[u8]) -> bool {
    let own = stem(name).collect_vec();
    name.ends_with(b"_old")
        || contains(&own, b"solution")
        || contains(&own, b"answer")
        || own.starts_with(b"solved")
        || ANSWER_NAMES.iter().any(|answer| answer.as_bytes() == own)
}

pub(super) fn choose(fields: &Fields, options: &ReadOptions) -> Result<Choice, Error> {
    if let Some(name) = &options.column {
        let list =
            || guess(fields, options).ok().filter(|choice| matches!(choice, Choice::List(_)));
        let found = fields.find(name).map(|(path, _)| Choice::Field(path)).or_else(list);
        return found.ok_or_else(|| {
            let names = listed(fields.iter().take(12).map(|(name, _)| quote(name)), "and");
            Error::malformed(format!(
                "no field is named {}; there are {names}",
                quote(name.as_bytes())
            ))
        });
    }
    let is_word = |value: Value<'_>| match value {
        Value::Json(json) if json.starts_with('[') => !is_container(json, options),
        Value::Json(text) => text.starts_with('"') && text.len() > 16 && !text.contains(' '),
        Value::Text(text) => text.len() > 14 && !text.contains(&b' '),
    };
    match fields.iter().position(|(name, value)| name == b"puzzle" && is_word(value)) {
        Some(index) if options.answer_field.as_deref() != Some("puzzle") => {
            Ok(Choice::Field(vec![index]))
        }
        _ => guess(fields, options),
    }
}

fn guess(fields: &Fields, options: &ReadOptions) -> Result<Choice, Error> {
    let answer = options.answer_field.as_ref().and_then(|name| fields.find(name));
    let mut search = Search {
        answer: answer.map(|(path, _)| path),
        options,
        found: Vec::new(),
        budget: MAX_VALUES,
    };
    for (index, (name, value)) in fields.iter().enumerate() {
        search.visit(&mut vec![(index, false)], name, value)?;
    }
    let all = &search.found;
    let is_named = |it: &&Candidate<'_>| match it.content {
        Content::Puzzle | Content::LongNumber | Content::FullGrid => it.rank.is_some(),
        Content::Nothing => it.rank.is_some_and(|rank| rank < SURE_NAMES),
        Content::Description => false,
    };
    let holding = |content| {
        Some(all.iter().filter(|it| it.content == content).collect_vec())
            .filter(|all| !all.is_empty())
    };
    let named_as =
        |best: &Candidate<'_>| all.iter().filter(|it| it.rank == best.rank).collect_vec();
    // If a field that is named for the puzzle has none, a full grid beside it is the solution.
    let chosen = (all.iter().filter(is_named).min_by_key(|it| (it.content, it.rank)).map(named_as))
        .or_else(|| holding(Content::Puzzle))
        .or_else(|| holding(Content::LongNumber))
        .or_else(|| {
            all.iter()
                .filter(|it| it.rank.is_some_and(|rank| rank <= SURE_NAMES))
                .min_by_key(|it| it.rank)
                .map(named_as)
        })
        .or_else(|| holding(Content::FullGrid));
    let refuse = |message: String| Error::malformed(message).with_remedy(Remedy::Column);
    let chosen = chosen.ok_or_else(|| refuse("no field of this record is a puzzle".into()))?;

    let indexes = |path: &[(usize, bool)]| path.iter().map(|&(index, _)| index).collect();
    let outermost = chosen.iter().copied().min_set_by_key(|it| it.rank.map(|_| it.path.len()));
    let (first, last) = (outermost[0], outermost[outermost.len() - 1]);
    match first.path.iter().zip(&last.path).position(|(a, b)| a != b) {
        Some(depth) if first.path[depth].1 => Ok(Choice::List(indexes(&first.path[..depth]))),
        Some(_) if !outermost.iter().map(|it| it.value).all_equal() => {
            let (a, b) = (quote(&first.name), quote(&last.name));
            Err(refuse(format!("the fields {a} and {b} could each be the puzzle")))
        }
        _ => Ok(Choice::Field(indexes(&first.path))),
    }
}

/// Whether JSON is an object, or an array of anything but cells.
fn is_container(json: &str, options: &ReadOptions) -> bool {
    let lines = Lines::new(Line { text: json.as_bytes(), start: Position::start_of(1) }, None);
    json.starts_with('{') || json.starts_with('[') && array::is_list(&lines, options)
}

struct Search<'a, 'o> {
    answer: Option<Vec<usize>>,
    options: &'o ReadOptions,
    found: Vec<Candidate<'a>>,
    budget: usize,
}

impl<'a> Search<'a, '_> {
    fn visit(
        &mut self,
        path: &mut Vec<(usize, bool)>,
        name: &[u8],
        value: Value<'a>,
    ) -> Result<(), Error> {
        self.budget = self.budget.checked_sub(1).ok_or_else(|| {
            Error::unsupported(
                "the record is over the limit of a million fields; put each puzzle in its own",
            )
        })?;
        let is_named_answer = |answer: &Vec<usize>| path.iter().map(|(index, _)| index).eq(answer);
        if is_answer_name(name) || self.answer.as_ref().is_some_and(is_named_answer) {
            return Ok(());
        }
        match value {
            Value::Json(json) if path.len() < MAX_DEPTH && is_container(json, self.options) => {
                let is_list = json.starts_with('[');
                for (index, (own, child)) in children(json).into_iter().enumerate() {
                    path.push((index, is_list));
                    self.visit(
                        path,
                        if is_list { name } else { own.as_bytes() },
                        Value::Json(child),
                    )?;
                    path.pop();
                }
            }
            _ => {
                let rank = rank(name);
                let content =
                    content(&value.text().unwrap_or_default(), rank.is_some(), self.options);
                let is_grid = !matches!(content, Content::Nothing | Content::Description);
                if rank.is_some() || is_grid && !is_rule_name(name) {
                    self.found.push(Candidate {
                        path: path.clone(),
                        name: name.into(),
                        value,
                        rank,
                        content,
                    });
                }
            }
        }
        Ok(())
    }
}

fn content(text: &[u8], has_usual_name: bool, options: &ReadOptions) -> Content {
    let read = match text.len() {
        ..7 => None,
        _ if has_usual_name => Some(value::read(text, options)),
        _ => value::find(text, options),
    };
    // An id or a list of figures is no damaged puzzle, and neither is a sentence.
    let is_damaged = || {
        let cells = count(text, |byte| byte.is_ascii_digit() || byte == b'.');
        let is_word = !text.contains(&b' ') && !text.contains(&b',');
        is_word && (contains(text, b"..") || contains(text, b"E+"))
            || cells >= 25 && (is_word || text.starts_with(b"[["))
    };
    match read {
        Some(Ok(puzzle)) if puzzle.grid.view().blanks() == 0 => Content::FullGrid,
        Some(Ok(_)) => Content::Puzzle,
        Some(Err(_)) if is_damaged() && !has_usual_name && whole_number(text).is_some() => {
            Content::LongNumber
        }
        Some(Err(_)) if is_damaged() => Content::Puzzle,
        _ if text.trim_ascii().contains(&b' ') || whole_number(text).is_some() => {
            Content::Description
        }
        _ => Content::Nothing,
    }
}
