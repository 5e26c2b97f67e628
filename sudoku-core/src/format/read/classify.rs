//! Says what a line is, from its shape and the width of the rows around it.

use itertools::Itertools;

use super::decode::to_text;
use super::one_line::{self, Candidate};
use super::options::ReadOptions;
use super::row::{Mark, Row, Style};
use super::text::{ByteSet, Line, is_space, whole_number};
use crate::format::TITLE_PREFIX;

pub(super) enum Kind {
    Empty,
    Comment,
    /// A line drawn between rows.
    Rule,
    /// Text marked as a title.
    Title,
    Prose,
    /// A number alone: a size, or a count of triples.
    Number(usize),
    Row(Row),
    /// A mistyped row if one is due, and otherwise a title such as a date.
    Doubtful(Row),
    /// A line that holds a whole puzzle, or nearly.
    OneLine(Candidate),
    /// The start of JSON, at this index.
    Json(usize),
}

/// `width` is that of the rows of the puzzle being read, if one is.
pub(super) fn classify(line: &Line<'_>, width: Option<usize>, options: &ReadOptions) -> Kind {
    let text = &line.bytes[line.trim(line.whole(), is_space)];
    if text.is_empty() && !line.bytes.contains(&b'\t') {
        return Kind::Empty;
    }
    if text.starts_with(b"#") && line.trim(line.before_comment(), is_space).is_empty()
        || text.starts_with(b"//")
    {
        return Kind::Comment;
    }
    if line.bytes.starts_with(TITLE_PREFIX.as_bytes()) {
        return Kind::Title;
    }
    if let Some(index) = super::json::start(line) {
        return Kind::Json(index);
    }
    if let Some(candidate) = one_line::find(line, options) {
        return Kind::OneLine(candidate);
    }
    if let Some(number) = lone_number(line, width, options) {
        return Kind::Number(number);
    }
    let row = Row::split(line, width, options);
    // A row of dashes may be a row of blanks; the puzzle around it will tell.
    if row.filler().is_some() && options.is_size(row.width()) {
        Kind::Row(row)
    } else if text.is_empty() {
        Kind::Empty
    } else if is_rule(text) {
        Kind::Rule
    } else if is_date_or_heading(text) && !options.is_size(row.width()) {
        Kind::Doubtful(row)
    } else {
        judge(row, text, width, options)
    }
}

/// Whether `title`, written on a line of its own, reads back as a title.
pub(crate) fn is_plain_title(title: &str) -> bool {
    let (options, text) = (ReadOptions::default(), to_text(title.as_bytes()));
    matches!(classify(&Line::new(1, &text, &options), None, &options), Kind::Prose)
}

/// A number alone on its line, or in the first of the three columns of a sheet of triples.
/// One of four digits or more is a row of symbols, until what follows shows otherwise.
fn lone_number(line: &Line<'_>, width: Option<usize>, options: &ReadOptions) -> Option<usize> {
    let text = &line.bytes[line.trim(line.before_comment(), |byte| byte == b' ')];
    let digits = text.strip_suffix(b",,").or(text.strip_suffix(b";;")).unwrap_or(text).trim_ascii();
    let digits = digits.strip_prefix(b"\"").and_then(|d| d.strip_suffix(b"\"")).unwrap_or(digits);
    let is_sheet_row = || Row::split(line, width, options).width() > 3;
    whole_number(digits).filter(|_| digits.len() <= 3 && !(text.contains(&b'\t') && is_sheet_row()))
}

pub(super) fn is_rule(text: &[u8]) -> bool {
    const STROKES: ByteSet = ByteSet::of(b"-=+|*_~.:'`!/\\ \t");
    let only = |allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let draws = || {
        text.contains(&b'=') || text.contains(&b'+') || text.windows(2).any(|pair| pair == b"--")
    };
    text.iter().all(|&byte| STROKES.has(byte))
        && (draws() || only(b"-| ") || only(b"_| ") || only(b"*~ "))
}

/// `2024-03-01`, `1.` or `9x9`: all digits and blank marks, but no row.
fn is_date_or_heading(text: &[u8]) -> bool {
    let lengths = |separator: u8| {
        let parts = text.splitn(4, move |&byte| byte == separator);
        parts.map(|part| whole_number(part).map(|_| part.len())).collect::<Vec<_>>()
    };
    let is_date = |separator| {
        matches!(
            lengths(separator)[..],
            [Some(4), Some(..=2), Some(..=2)] | [Some(..=2), Some(..=2), Some(4)]
        )
    };
    let is_numbering =
        || text.strip_suffix(b".").is_some_and(|n| n.len() <= 2 && whole_number(n).is_some());
    let is_dimensions = || matches!(lengths(b'x')[..], [Some(a @ ..=2), Some(b)] if a == b);
    text.len() <= 10 && (is_date(b'-') || is_date(b'.') || is_numbering() || is_dimensions())
}

/// Tells a row, even a mistyped one, from prose, by the share of its cells that can be read.
fn judge(row: Row, text: &[u8], width: Option<usize>, options: &ReadOptions) -> Kind {
    let size = width.filter(|width| width.abs_diff(row.width()) <= 2).unwrap_or(row.width());
    // Sixteen letters of prose repeat one, as a row does not.
    let letters = || row.marks().filter(|mark| mark.is_letter());
    let is_a_word = width.is_none()
        && row.style == Style::Compact
        && text.iter().all(|&byte| byte.is_ascii_alphabetic() || is_space(byte))
        && !letters().all_unique();
    let letters_are_cells = size > 9 && options.is_size(size) && !is_a_word;
    let is_readable = |mark: &Mark| match *mark {
        Mark::Symbol(symbol) => options.is_plain(symbol) || letters_are_cells && mark.is_letter(),
        _ => *mark != Mark::Unreadable,
    };
    let written = row.marks().filter(|&mark| mark != Mark::Empty);
    let (total, readable) = (written.clone().count(), written.filter(is_readable).count());

    let is_slip = size >= 9 && options.is_size(size) && readable * 4 >= total * 3;
    let is_nearly_a_puzzle = || {
        let plain = text.iter().filter(|&&byte| options.is_plain(byte)).count();
        plain >= 60 && plain * 10 >= text.len() * 9
    };
    if row.width() > 0 && readable == total || is_slip || is_nearly_a_puzzle() {
        Kind::Row(row)
    } else if readable * 2 > total || row.style == Style::Delimited && width == Some(row.width()) {
        Kind::Doubtful(row)
    } else {
        Kind::Prose
    }
}
