//! Says what kind of line a line is, from its own shape and the width of the rows around it.

use super::block::TITLE_PREFIX;
use super::judge::{Judgement, judge};
use super::options::ReadOptions;
use super::parsed::Findings;
use super::row::{Row, Style};
use super::source::{Line, Text, contains, count, is_rule, is_space, whole_number};
use super::split::split;
use super::token::Token;
use super::variant::VariantWords;
use super::{hodoku, homemade, killer, line, marks, opensudoku, solo, word};
use crate::support::Position;

/// A format that has one or more whole puzzles on a line.
pub(super) struct LineFormat {
    /// It is given the width of the rows being read, if any are.
    detect: fn(&Line<'_>, Option<usize>, &ReadOptions) -> bool,
    pub(super) read: fn(&Line<'_>, &ReadOptions, &mut Findings),
}

/// In the order in which they are tried.
const LINE_FORMATS: [LineFormat; 5] = [
    LineFormat { detect: killer::detect, read: killer::read },
    LineFormat { detect: solo::detect, read: solo::read },
    LineFormat { detect: opensudoku::detect, read: opensudoku::read },
    LineFormat { detect: hodoku::detect, read: hodoku::read },
    LineFormat { detect: line::detect, read: line::read },
];

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Empty,
    Comment,
    /// A line drawn between rows.
    Rule,
    Binary,
    /// Text that is marked as a title.
    Title,
    /// It starts with a word of a variant.
    Words,
    /// It lists cells, as home-made files of killers and jigsaws do.
    CellList,
    /// It holds a whole puzzle, or nearly.
    OneLine(&'static LineFormat),
    /// A number of up to three digits, alone: a size, or a count.
    Number(usize),
    /// It is nothing but cells.
    Row,
    /// It is nothing but pencil marks.
    MarksRow,
    /// A mistyped row if there are rows around it, and otherwise prose, such as a date.
    Doubtful,
    Prose,
}

impl Kind {
    pub(super) fn is_sure_row(self) -> bool {
        matches!(self, Self::Row | Self::MarksRow)
    }

    pub(super) fn is_row(self) -> bool {
        self.is_sure_row() || matches!(self, Self::Doubtful)
    }
}

/// Classifies one line, which is at `offset`, and appends what its cells would be to `tokens`.
/// `width` is that of the rows being read, if any are.
pub(super) fn classify(
    text: Text<'_>,
    offset: usize,
    width: Option<usize>,
    options: &ReadOptions,
    tokens: &mut Vec<Token>,
) -> (Kind, Style) {
    if text.bytes.is_empty() {
        return (Kind::Empty, Style::Spaced);
    }
    let line = &Line::new(text, options.symbols.as_ref());
    let marks_width = marks::row_width(line, options);
    if let Some(kind) = kind_without_cells(line, width, options).filter(|_| marks_width.is_none()) {
        return (kind, Style::Spaced);
    }
    let start = tokens.len();
    let style = split(line, offset, marks_width.or(width), options, tokens);
    let row = Row::new(line.number(), style, &tokens[start..]);
    let kind = if marks_width.is_some() {
        Kind::MarksRow
    } else if row.is_empty() && (row.width() > 3 || options.is_size(row.width())) {
        Kind::Row
    } else if line.trimmed().is_empty() {
        Kind::Empty
    } else if is_rule(line.trimmed()) || width.is_some() && is_marked_rule(line.trimmed()) {
        Kind::Rule
    } else if let Some(number) = lone_number(line, row) {
        Kind::Number(number)
    } else {
        match judge(row, width, options) {
            Judgement::Row => Kind::Row,
            // A short word that is like a puzzle has been left to the lines around it.
            _ if style == Style::Compact && is_cut_word(line.trimmed(), options) => Kind::Row,
            Judgement::Doubtful => Kind::Doubtful,
            Judgement::Prose => Kind::Prose,
        }
    };
    (kind, style)
}

fn kind_without_cells(
    line: &Line<'_>,
    width: Option<usize>,
    options: &ReadOptions,
) -> Option<Kind> {
    let text = line.trimmed();
    let is_comment = text.starts_with(b"#")
        && line.trim(line.before_comment(), is_space).is_empty()
        || text.starts_with(b"//")
        || text.starts_with(b"```") && !text[3..].contains(&b'`');
    Some(if memchr::memchr(0, text).is_some() {
        Kind::Binary
    } else if is_comment {
        Kind::Comment
    } else if text.starts_with(b"\\") && !text.contains(&b'&') && contains(text, b"line") {
        // LaTeX's \hline and \cline.
        Kind::Rule
    } else if line.bytes.starts_with(TITLE_PREFIX.as_bytes()) {
        Kind::Title
    } else if VariantWords::starts_line(line) {
        Kind::Words
    } else if let Some(format) =
        LINE_FORMATS.iter().find(|format| (format.detect)(line, width, options))
    {
        Kind::OneLine(format)
    } else if text.starts_with(b"[[") {
        // It is no row, and the framer has its own eye for arrays.
        Kind::Prose
    } else {
        homemade::cell_list_advice(line).map(|_| Kind::CellList)?
    })
}

fn is_cut_word(text: &[u8], options: &ReadOptions) -> bool {
    !text.contains(&b' ') && word::likeness(text, options).is_some()
}

/// A rule on which someone has written a letter or two.
fn is_marked_rule(text: &[u8]) -> bool {
    count(text, |byte| byte == b'-') * 2 > text.len()
        && contains(text, b"---")
        && text.len() > 40
        && !text.iter().any(u8::is_ascii_digit)
}

/// A number alone on its line, or in the first of the three columns of a sheet of triples.
fn lone_number(line: &Line<'_>, row: Row<'_>) -> Option<usize> {
    let text = line.bytes[line.before_comment()].trim_ascii();
    let digits = text.strip_suffix(b",,").or(text.strip_suffix(b";;")).unwrap_or(text).trim_ascii();
    let digits =
        digits.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(digits);
    whole_number(digits).filter(|_| digits.len() <= 3 && row.width() <= 3)
}

/// Whether `title`, on a line of its own above a board, is sure to read back as its title.
pub(super) fn is_plain_title(title: &str) -> bool {
    let text = Text::new(title, Position::start_of(1));
    let is_prose = match classify(text, 0, None, &ReadOptions::default(), &mut Vec::new()).0 {
        Kind::Prose => true,
        Kind::Doubtful => title.bytes().all(|byte| byte.is_ascii_alphabetic()),
        _ => false,
    };
    is_prose && !title.contains(['[', '{']) && !title.starts_with('|')
}
