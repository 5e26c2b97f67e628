//! Says what kind of line a line is, from its own shape and the width of the rows around it.

use super::block::TITLE_PREFIX;
use super::csv::MAX_MARGINS;
use super::options::ReadOptions;
use super::parsed::Findings;
use super::row::{Row, Style};
use super::source::{Line, Text, contains, count, is_blank_sign, is_rule, is_space, whole_number};
use super::split::{split, split_digits};
use super::token::{Entry, Token};
use super::variant::VariantWords;
use super::word::starts_like_grid;
use super::{hodoku, homemade, killer, line, marks, opensudoku, solo};
use crate::support::Position;

/// A format that has one or more whole puzzles on a line.
pub(super) struct LineFormat {
    /// It is given the width of the rows being read, if any are.
    detect: fn(&Line<'_>, Option<usize>, &ReadOptions) -> bool,
    pub(super) read: fn(&Line<'_>, &ReadOptions, &mut Findings),
}

/// In the order in which they are tried.
const LINE_FORMATS: [LineFormat; 5] = [
    LineFormat { detect: solo::detect, read: solo::read },
    LineFormat { detect: killer::detect, read: killer::read },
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
#[inline]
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
    if let Some(number) =
        whole_number(text.bytes).filter(|_| text.bytes.len() <= 3 && width.is_none())
    {
        return (Kind::Number(number), Style::Compact);
    }
    if split_digits(text.bytes, offset, tokens) {
        return (Kind::Row, Style::Delimited);
    }
    classify_any(&Line::new(text, options.symbols.as_ref()), offset, width, options, tokens)
}

fn classify_any(
    line: &Line<'_>,
    offset: usize,
    width: Option<usize>,
    options: &ReadOptions,
    tokens: &mut Vec<Token>,
) -> (Kind, Style) {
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
        judge(row, width, options)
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
    } else {
        homemade::cell_list_advice(line).map(|_| Kind::CellList)?
    })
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

/// Tells a row, even a mistyped one, from prose.
fn judge(row: Row<'_>, width: Option<usize>, options: &ReadOptions) -> Kind {
    let is_plain = |entry: &Entry| match *entry {
        Entry::Symbol(symbol) => options.is_plain(symbol),
        entry => !matches!(entry, Entry::Unreadable(_)),
    };
    let written = row.entries().filter(|&entry| entry != Entry::Empty);
    let (total, plain) = (written.clone().count(), written.clone().filter(is_plain).count());
    let letters = written.clone().filter(|entry| entry.is_letter() && !is_plain(entry)).count();
    let is_board_wide = options.is_size(row.width());
    let has_heading = row.style != Style::Compact
        && matches!(row.entries().next(), Some(Entry::Unreadable(_)))
        && options.is_size(row.width() - 1);

    if plain == total && row.width() > 0 {
        if is_surely_cells(row, options) { Kind::Row } else { Kind::Doubtful }
    } else if plain + letters == total && is_board_wide && row.width() >= 6 {
        if row.width() > 9 && is_sound(row, row.width(), options) {
            Kind::Row
        } else {
            Kind::Doubtful
        }
    } else if plain * 2 > total
        || has_heading && plain + letters + 1 == total
        || letters > 0 && (plain + letters) * 8 >= total * 7 && width.is_some_and(|width| width > 9)
        || row.style == Style::Delimited
            && width.is_some_and(|width| (width..=width + MAX_MARGINS).contains(&row.width()))
    {
        Kind::Doubtful
    } else {
        Kind::Prose
    }
}

/// Whether digits and blanks are cells, and no number, date, sum or list of figures.
fn is_surely_cells(row: Row<'_>, options: &ReadOptions) -> bool {
    let (width, entries) = (row.width(), row.entries());
    let is_sign = |entry: Entry| entry.blank_sign().is_some_and(is_blank_sign);
    let is_word = entries
        .clone()
        .all(|entry| matches!(entry, Entry::Symbol(symbol) if symbol.is_ascii_alphabetic()));
    match row.style {
        _ if is_word => options.is_size(width) && is_sound(row, width, options),
        Style::Compact => {
            let has_blank_run = entries.clone().zip(entries.skip(1)).any(|(a, b)| is_sign(a) && is_sign(b));
            let is_short_range = width <= 6 && row.tokens[0].entry.is_digit() && row.tokens[width - 1].entry.is_digit();
            let is_board_wide = options.is_size(width);
            let starts_board = |size: usize| {
                let fits = if is_board_wide { size == width } else { (size..=size * size).contains(&width) };
                fits && (is_sign(row.tokens[0].entry) || is_sound(row, size, options))
            };
            has_blank_run && (is_board_wide || !is_short_range) || options.symbol_sizes().chain([width]).filter(|&size| options.is_size(size)).any(starts_board)
        }
        _ if entries.clone().any(|entry| matches!(entry, Entry::Number(number) if number.unsigned_abs() as usize > width.max(100))) => false,
        Style::Spaced if width < 4 && !options.is_size(width) => {
            let is_usual = |entry: Entry| entry.is_digit() || entry == Entry::Symbol(b'.');
            entries.clone().all(is_usual) && width > 1 && (width == 3 || entries.into_iter().any(|entry| entry.number() == Some(0)))
        }
        Style::Delimited if width < 4 => entries.into_iter().all(|entry| !matches!(entry, Entry::Number(_))) || options.is_size(width),
        _ => true,
    }
}

/// Whether the symbols could start a valid board of `size`.
fn is_sound(row: Row<'_>, size: usize, options: &ReadOptions) -> bool {
    let symbol = |entry| if let Entry::Symbol(symbol) = entry { symbol } else { b'.' };
    let symbols: Vec<u8> = row.entries().map(symbol).collect();
    let has_case = |is_case: fn(&u8) -> bool| {
        symbols.iter().any(|symbol| is_case(symbol) && !is_blank_sign(*symbol))
    };
    let is_date =
        size <= 9 && symbols.contains(&b'0') && symbols.iter().any(|&symbol| is_blank_sign(symbol));
    let has_both_cases = has_case(u8::is_ascii_uppercase) && has_case(u8::is_ascii_lowercase);
    !has_both_cases && !is_date && starts_like_grid(&symbols, size, options)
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
