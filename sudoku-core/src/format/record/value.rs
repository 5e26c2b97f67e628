//! The puzzle that one field holds: a word, an array or rows, perhaps within a sentence.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::outside::{fpuzzles, hodoku, killer, solo};
use crate::format::parse::{
    Alphabet, ByteSet, Line, Parsed, Parser, ReadOptions, Step, first_of, lone_number, quote,
};
use crate::format::text::{array, grid, line, rows, variant, word};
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
pub(super) fn read(text: &[u8], options: &ReadOptions) -> Result<Puzzle, Error> {
    let number = || {
        let numbers = text.split(|byte| !byte.is_ascii_digit());
        let number =
            numbers.filter(|it| options.size_with_cells(it.len()) >= Some(4)).exactly_one();
        number.ok().map(|word| line::read_word(Line::of(word, options)))
    };
    let refusal = || Err(Error::malformed(format!("{} is not a puzzle", quote(text))));
    find(text, options).or_else(number).unwrap_or_else(refusal)
}

/// The puzzle in `text`, whole or damaged, if it has one.
pub(super) fn find(text: &[u8], options: &ReadOptions) -> Option<Result<Puzzle, Error>> {
    match text.trim_ascii() {
        word if !ByteSet::of(word).has_any(b" \t\r\n,;:|\"'[{@") => (word.len() == 81
            || word::has_puzzle(word, options))
        .then(|| line::read_word(Line::of(word, options))),
        array @ [b'[', .., b']'] => Some(array::parse(Line::of(array, options))),
        text => find_in_lines(&text.replace("\r\n", "\n"), options).transpose(),
    }
}

fn find_in_lines(mut text: &[u8], options: &ReadOptions) -> Result<Option<Puzzle>, Error> {
    let mut options = ReadOptions { from: None, column: None, ..options.clone() };
    let (mut found, mut awaits_puzzle) = (None, false);
    while let mut lines = Line::of(text, &options).lines()
        && let Some(next) = lines.peek()
    {
        let is_item_number =
            lone_number(next.text, 3).is_some_and(|number| !options.is_size(number));
        let step = variant::read(&mut lines, awaits_puzzle);
        let step =
            step.or_else(|| first_of(PARSERS.into_iter().filter(|_| !is_item_number), &mut lines));
        let step = step.or_else(|| lines.next().map(|_| Step::Filler));
        text = &text[text.len() - lines.rest.text.len()..];
        match step {
            Some(Step::Words(text, _)) => {
                variant::add(&text, Position::start_of(1), &mut options)?;
                awaits_puzzle = true;
            }
            Some(Step::Puzzles(puzzles)) => {
                awaits_puzzle = false;
                for Parsed { puzzle, .. } in puzzles {
                    if found.replace(puzzle?).is_some() {
                        return Err(Error::malformed("it holds more than one puzzle"));
                    }
                }
            }
            _ => {}
        }
    }
    match awaits_puzzle {
        true => Err(Error::malformed("no puzzle follows its words of a variant")),
        false => Ok(found),
    }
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
