//! The value of a word, such as the `12:r1c1,r1c2` of a cage: reading it, and writing it.

use std::iter::successors;

use smallvec::SmallVec;

use crate::model::{Clue, Layout, MAX_VARIANT_SIZE, Prefix, Rule, Shape, Step};
use crate::support::{counted, quoted};

/// Two lists of every cell of the largest board. A longer word has a cell twice.
const MAX_CELLS: usize = 2 * MAX_VARIANT_SIZE * MAX_VARIANT_SIZE;

/// A clue as it is written, before the size of its board is known.
#[derive(Clone, Debug)]
pub(super) struct ParsedClue {
    pub(super) rule: &'static Rule,
    pub(super) numbers: SmallVec<[u32; 4]>,
    pub(super) head: usize,
    /// Rows and columns from 1, which may lie off the board.
    pub(super) cells: SmallVec<[(u16, u16); 8]>,
}

impl ParsedClue {
    pub(super) fn of(rule: &'static Rule) -> Self {
        Self { rule, numbers: SmallVec::new(), head: 0, cells: SmallVec::new() }
    }

    /// Reads what follows the `=` of a word, if it has one.
    pub(super) fn parse(rule: &'static Rule, value: Option<&str>) -> Result<Self, String> {
        let mut clue = Self::of(rule);
        match (rule.layout, value) {
            (Layout::Board, None) => {}
            (Layout::Board, Some(_)) => return Err(format!("@{} takes no value", rule.word)),
            (_, value) => {
                clue.read(value.unwrap_or_default()).map_err(|fault| usage(rule, &fault))?
            }
        }
        Ok(clue)
    }

    fn read(&mut self, value: &str) -> Result<(), String> {
        let (prefix, cells) = match (self.rule.prefix, split_at_byte(value, b':')) {
            (Prefix::None, _) | (Prefix::NumberOr(_), None) => (None, value),
            (_, Some((prefix, cells))) => (Some(prefix), cells),
            (_, None) => return Err("a colon is missing".into()),
        };
        match (self.rule.prefix, prefix) {
            (_, None) | (Prefix::NumberOrNothing, Some("")) => {}
            (Prefix::Cells, Some(head)) => self.head = self.read_cells(head)?,
            (Prefix::Values, Some(values)) if values.split(',').nth(4).is_some() => {
                return Err("there are more than 4 values".into());
            }
            (Prefix::Values, Some(values)) => {
                self.numbers = values.split(',').map(number).collect::<Result<_, _>>()?;
            }
            (_, Some(text)) => self.numbers.push(number(text)?),
        }
        let count = self.read_cells(cells)?;
        let (fewest, most) = match self.rule.layout {
            Layout::Board | Layout::Each | Layout::Set => (1, usize::MAX),
            Layout::Line(fewest) => (fewest, usize::MAX),
            Layout::LineOrLoop => (2, usize::MAX),
            Layout::Pair | Layout::RowOrColumn => (2, 2),
            Layout::Diagonal => (1, 2),
            Layout::Square => (1, 1),
        };
        let needed = if count < fewest { "at least" } else { "at most" };
        match count.clamp(fewest, most) {
            limit if limit == count => Ok(()),
            limit => Err(format!("it takes {needed} {}, not {count}", counted(limit, "cell"))),
        }
    }

    /// Adds the cells of a list, and returns their number.
    fn read_cells(&mut self, mut list: &str) -> Result<usize, String> {
        let before = self.cells.len();
        while self.cells.len() < MAX_CELLS {
            match cell_at_start(list.as_bytes()) {
                Some((cell, rest @ ([] | [b',', ..]))) => {
                    self.cells.push(cell);
                    if rest.is_empty() {
                        return Ok(self.cells.len() - before);
                    }
                    list = &list[list.len() - rest.len() + 1..];
                }
                _ if list.is_empty() => return Err("a cell is missing".into()),
                _ => {
                    let name = list.split(',').next().unwrap_or(list);
                    return Err(format!("{} is not a cell", quoted(name)));
                }
            }
        }
        Err(format!("there are more than {MAX_CELLS} cells"))
    }

    /// The clue on a board of `shape`.
    pub(super) fn fit(&self, shape: Shape) -> Result<Clue, String> {
        let Self { rule, head, .. } = *self;
        let (size, mut cells) = (shape.size(), SmallVec::with_capacity(self.cells.len()));
        for (index, &(row, column)) in self.cells.iter().enumerate() {
            let (down, across) =
                (usize::from(row).wrapping_sub(1), usize::from(column).wrapping_sub(1));
            if down >= size || across >= size {
                return Err(format!(
                    "r{row}c{column} is off the board: a {shape} goes from r1c1 to r{size}c{size}"
                ));
            }
            let closes_loop = rule.layout == Layout::LineOrLoop && index + 1 == self.cells.len();
            let list_start = if index < head { 0 } else { head };
            let earlier = &cells[if closes_loop { index - 1 } else { list_start }..];
            if earlier.contains(&(down * size + across)) {
                return Err(format!("r{row}c{column} stands twice in its {}", rule.noun));
            }
            cells.push(down * size + across);
        }
        let mut clue = Clue { rule, numbers: SmallVec::from_slice(&self.numbers), head, cells };
        complete(&mut clue, shape).map_err(|fault| usage(rule, &fault))?;
        Ok(clue)
    }
}

/// Adds the cells of a row, a diagonal or a square that a word leaves out.
fn complete(clue: &mut Clue, shape: Shape) -> Result<(), String> {
    let name = |index: usize| shape.cell_name(clue.cells[index]);
    let (steps, what): (&[Step], _) = match (clue.rule.layout, &clue.cells[..]) {
        (Layout::Square, &[cell]) => {
            let Some(last) = shape.step(cell, (1, 1)) else {
                return Err(format!("{} is not the top left of a 2×2", name(0)));
            };
            clue.cells.extend([cell + 1, last - 1, last]);
            return Ok(());
        }
        (Layout::Diagonal, &[cell]) if shape.neighbours(cell).count() > 2 => {
            return Err(format!("{} is no corner, so the next cell must follow it", name(0)));
        }
        (Layout::Diagonal, [_, _]) => (&[(1, 1), (1, -1), (-1, 1), (-1, -1)], "a diagonal"),
        (Layout::RowOrColumn, _) => (&[(0, 1), (0, -1), (1, 0), (-1, 0)], "a row or a column"),
        _ => return Ok(()),
    };
    let (first, step) = (clue.cells[0], shape.step_between(clue.cells[0], clue.cells[1]));
    if !steps.contains(&step) || shape.step(first, (-step.0, -step.1)).is_some() {
        return Err(format!("{} and {} do not start {what} at the edge", name(0), name(1)));
    }
    clue.cells = successors(Some(first), |&cell| shape.step(cell, step)).collect();
    Ok(())
}

/// Splits at an ASCII byte. Words are so short that a plain loop is quicker than `split_once`.
pub(super) fn split_at_byte(text: &str, byte: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|own| own == byte)?;
    Some((&text[..at], &text[at + 1..]))
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{} is not a number", quoted(text)))
}

/// The row and the column of a name such as `r1c2`, and what follows it.
fn cell_at_start(text: &[u8]) -> Option<((u16, u16), &[u8])> {
    fn coordinate(text: &[u8], letter: u8) -> Option<(u16, &[u8])> {
        let [first, digit @ b'0'..=b'9', rest @ ..] = text else { return None };
        let (mut number, mut rest) = (u16::from(digit - b'0'), rest);
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            (number, rest) = (number.checked_mul(10)?.checked_add((digit - b'0').into())?, after);
        }
        (first.to_ascii_lowercase() == letter).then_some((number, rest))
    }
    let (row, rest) = coordinate(text, b'r')?;
    let (column, rest) = coordinate(rest, b'c')?;
    Some(((row, column), rest))
}

/// A fault, and an example of the word.
fn usage(rule: &Rule, fault: &str) -> String {
    let prefix = match (rule.prefix, rule.layout) {
        (Prefix::None | Prefix::NumberOr(_), _) => "",
        (Prefix::Number, Layout::RowOrColumn) => "5:",
        (Prefix::Number | Prefix::NumberOrNothing, _) => "12:",
        (Prefix::Values, _) => "1,4:",
        (Prefix::Cells, _) => "r2c4:",
    };
    let cells = match rule.layout {
        Layout::Square | Layout::Line(1) => "r1c3",
        Layout::Diagonal => "r1c2,r2c1",
        Layout::Line(_) | Layout::LineOrLoop => "r1c1,r1c2,r1c3",
        _ => "r1c1,r1c2",
    };
    let article = if rule.noun.starts_with(['a', 'e', 'X']) { "an" } else { "a" };
    format!("{fault}; {article} {} is written @{}={prefix}{cells}", rule.noun, rule.word)
}

/// The word of a clue, without its `@`.
pub(super) fn word(clue: &Clue, shape: Shape) -> String {
    let Clue { rule, numbers, head, cells } = clue;
    let cells = match rule.layout {
        Layout::Board => return rule.word.into(),
        Layout::RowOrColumn | Layout::Diagonal => &cells[..cells.len().min(2)],
        Layout::Square => &cells[..1],
        _ => cells,
    };
    let mut word = String::with_capacity(rule.word.len() + 8 + 7 * cells.len());
    word.push_str(rule.word);
    word.push('=');
    for (index, &number) in numbers.iter().enumerate() {
        word.extend((index > 0).then_some(','));
        push_number(&mut word, number);
    }
    let has_colon =
        !numbers.is_empty() || matches!(rule.prefix, Prefix::NumberOrNothing | Prefix::Cells);
    for (index, &cell) in cells.iter().enumerate() {
        if index == *head && has_colon {
            word.push(':');
        } else if index > 0 {
            word.push(',');
        }
        let (row, column) = shape.row_and_column(cell);
        word.push('r');
        push_number(&mut word, row as u32 + 1);
        word.push('c');
        push_number(&mut word, column as u32 + 1);
    }
    word
}

/// A killer's words are most of its line, and `write!` would take most of the time.
#[inline(always)]
fn push_number(text: &mut String, number: u32) {
    let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
    match number {
        0..10 => text.push(digit(number)),
        10..100 => text.extend([digit(number / 10), digit(number)]),
        _ => text.push_str(&number.to_string()),
    }
}
