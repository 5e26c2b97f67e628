//! Reads a run of tokens, with no word or line end among them, as rows.

use super::lexer::Token;
use super::symbols::{Symbols, row_number};
use crate::format::parse::Entry;

/// Whole rows, end to end.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) cells: Vec<Entry>,
    /// The number that stood before a single row.
    pub(super) number: Option<u16>,
}

/// The rows of a run. Those that punctuation sets apart are preferred, since what stands between
/// them is then no part of a row.
pub(super) fn read_rows(run: &[Token<'_>], symbols: &Symbols<'_>) -> Option<Rows> {
    let is_whole_grid = |token: &&Token<'_>| match token {
        Token::Cells(text) => text.len() >= symbols.size.pow(2),
        _ => false,
    };
    // A grid on one line may have a number or a rating beside it.
    let whole_grids = run.iter().filter(is_whole_grid).map(std::slice::from_ref);
    let between_pauses = run.split(|&token| token == Token::Pause);
    read_pieces(whole_grids, symbols)
        .or_else(|| read_pieces(between_pauses, symbols))
        .or_else(|| read_piece(run, symbols))
}

fn read_pieces<'a>(
    pieces: impl Iterator<Item = &'a [Token<'a>]>,
    symbols: &Symbols<'_>,
) -> Option<Rows> {
    pieces.filter_map(|piece| read_piece(piece, symbols)).reduce(|mut rows, next| {
        rows.cells.extend(next.cells);
        Rows { number: None, ..rows }
    })
}

/// The readings of a piece, as the tokens that each takes for cells. Each has fewer than the last.
const READINGS: [fn(&Token<'_>) -> bool; 4] = [
    |token| !matches!(token, Token::Pause),
    |token| !matches!(token, Token::Pause | Token::Empty),
    |token| matches!(token, Token::Cells(_) | Token::Blank),
    |token| matches!(token, Token::Cells(text) if *text != "."),
];

fn read_piece(piece: &[Token<'_>], symbols: &Symbols<'_>) -> Option<Rows> {
    let length = |token: &Token<'_>| if let Token::Cells(text) = token { text.len() } else { 1 };
    if piece.iter().map(length).sum::<usize>() < symbols.size || is_rule(piece) {
        return None;
    }
    READINGS.into_iter().find_map(|is_cell| {
        let tokens: Vec<Token<'_>> = piece.iter().copied().filter(is_cell).collect();
        read_cells(&tokens, symbols).or_else(|| match tokens[..] {
            // Some writers put a separator after every cell.
            [ref row @ .., Token::Empty] => read_cells(row, symbols),
            [Token::Cells(number), ref row @ ..] => {
                let rows = read_cells(row, symbols)?;
                Some(Rows { number: Some(row_number(number)?), ..rows })
            }
            _ => None,
        })
    })
}

/// Whether a piece is a line drawn between rows, which may have as many strokes as a row has cells.
fn is_rule(piece: &[Token<'_>]) -> bool {
    piece.iter().any(|token| matches!(token, Token::Stroke | Token::Empty))
        && !piece.iter().any(|token| matches!(token, Token::Cells(_)))
}

/// Takes each token for a cell, or failing that each character.
fn read_cells(tokens: &[Token<'_>], symbols: &Symbols<'_>) -> Option<Rows> {
    let size = symbols.size;
    // Emphasis, empty fields or one long number could make up several rows by chance.
    let may_be_several =
        tokens.len() > 1 && tokens.iter().all(|token| matches!(token, Token::Cells(_)));
    let is_whole = |count: usize| {
        count == size || count == size * size || may_be_several && count.is_multiple_of(size)
    };
    let by_token = || {
        let cell = |token: &Token<'_>| match token {
            Token::Cells(text) => symbols.whole_cell(text),
            _ => Some(Entry::Empty),
        };
        let cells: Vec<Entry> = tokens.iter().map(cell).collect::<Option<_>>()?;
        let strays = cells.iter().filter(|cell| cell.number() > Some(size)).count();
        (has_letters(tokens) || 2 * strays <= cells.len()).then_some(cells)
    };
    let by_character = || {
        let mut cells = Vec::with_capacity(size);
        for token in tokens {
            match token {
                Token::Cells(text) => {
                    text.chars()
                        .try_for_each(|symbol| symbols.cell(symbol).map(|cell| cells.push(cell)))?;
                }
                _ => cells.push(Entry::Empty),
            }
        }
        let has_full_stop =
            matches!(tokens, [.., Token::Cells(last)] if last.len() > 1 && last.ends_with('.'));
        while has_full_stop && !is_whole(cells.len()) && cells.last() == Some(&Entry::Symbol(b'.'))
        {
            cells.pop();
        }
        // Numbers of two digits, such as the sum of each row, are no groups of symbols.
        let may_be_numbers = size > 9 && !has_letters(tokens) || tokens.len() == size;
        let is_grouped = !may_be_numbers || cells.len() > 2 * tokens.len();
        (is_grouped && is_whole(cells.len())).then_some(cells)
    };
    let cells = is_whole(tokens.len()).then(by_token).flatten().or_else(by_character)?;
    (!cells.is_empty()).then_some(Rows { cells, number: None })
}

fn has_letters(tokens: &[Token<'_>]) -> bool {
    let is_letter = |symbol: char| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X');
    tokens.iter().any(|token| matches!(token, Token::Cells(text) if text.contains(is_letter)))
}
