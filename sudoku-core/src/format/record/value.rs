//! The puzzle that one field holds: a word, an array or rows, perhaps within a sentence.

use itertools::Itertools;

use crate::format::outside::{fpuzzles, hodoku, killer, solo};
use crate::format::parse::alphabet::Alphabet;
use crate::format::parse::bytes::{ByteSet, quote};
use crate::format::parse::kind::lone_number;
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Fault, Findings, Parser, try_parser};
use crate::format::text::{array, grid, line, rows, word};
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, Position};

const PARSERS: [Parser; 8] = [
    array::read,
    fpuzzles::link::read,
    killer::read,
    solo::read,
    hodoku::read,
    line::read,
    grid::read,
    rows::read,
];

/// Reads the field that is known to hold the puzzle, in which a 16-digit number is one too.
pub(crate) fn read(text: &[u8], options: &ReadOptions) -> Result<Puzzle, Error> {
    let number = || {
        let is_whole =
            |word: &&[u8]| options.size_with_cells(word.len()).is_some_and(|size| size >= 4);
        let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(is_whole);
        numbers.exactly_one().ok().map(|word| line::read_word(word, Position::start_of(1), options))
    };
    let refusal = || Err(Error::malformed(format!("{} is not a puzzle", quote(text))));
    find(text, options).or_else(number).unwrap_or_else(refusal)
}

/// The puzzle in `text`, whole or damaged, if it has one.
pub(super) fn find(text: &[u8], options: &ReadOptions) -> Option<Result<Puzzle, Error>> {
    const BREAKS: ByteSet = ByteSet::of(b" \t\r\n,;:|\"'[{@");
    let (text, start) = (text.trim_ascii(), Position::start_of(1));
    if !text.iter().fold(false, |any, &byte| any | BREAKS.has(byte)) {
        let is_puzzle = text.len() == 81 || !word::puzzles_in(text, options).is_empty();
        return is_puzzle.then(|| line::read_word(text, start, options));
    }
    if text.starts_with(b"[") && text.ends_with(b"]") {
        return Some(array::parse(Line { text, start }, options));
    }
    let options = &ReadOptions { from: None, column: None, ..options.clone() };
    let text = bstr::ByteSlice::replace(text, "\r\n", "\n");
    let (mut lines, mut found) =
        (Lines::new(Line { text: &text, start }, None), Findings::default());
    while found.puzzles.len() < 2
        && let Some(next) = lines.peek()
    {
        if next.text.starts_with(b"@") {
            return Some(Err(Error::malformed(
                "the words of a variant belong in the field 'variant'",
            )));
        }
        let is_item_number =
            lone_number(next.text, 3).is_some_and(|number| !options.is_size(number));
        if is_item_number
            || !PARSERS.iter().any(|&parser| try_parser(parser, &mut lines, options, &mut found))
        {
            lines.next();
        }
    }
    let results = found.puzzles.into_iter().map(|result| result.map_err(|Fault(error, _)| error));
    Some(match results.collect::<Result<Vec<_>, _>>() {
        Ok(puzzles) if puzzles.len() > 1 => Err(Error::malformed("it holds more than one puzzle")),
        Ok(mut puzzles) => Ok(puzzles.pop()?.puzzle),
        Err(error) => Err(error),
    })
}

/// Reads another field of a record, such as its solution, as a grid on the board of `puzzle`.
pub(crate) fn read_field(
    text: &[u8],
    puzzle: PuzzleView<'_>,
    symbols: Option<&Alphabet>,
) -> Result<Puzzle, Error> {
    let (shapes, symbols) = (vec![puzzle.shape()], symbols.cloned());
    let read = read(text, &ReadOptions { shapes, symbols, ..ReadOptions::default() })?;
    match read.grid.shape == puzzle.shape() {
        true => Ok(Puzzle { variant: puzzle.variant.cloned(), ..read }),
        false => Err(Error::malformed(format!("this is not a {}", puzzle.shape()))),
    }
}
