//! Arrays and objects, and lists of them. A list is never held whole: each item is a frame.
//!
//! These may be anywhere in a line of any length, so nothing here looks for the line's end.

use super::context::Frame;
use super::scanner::Scanner;
use crate::format::alphabet::SYMBOLS;
use crate::format::json;
use crate::format::source::{ByteSet, Cursor, count, is_space, leading, line_length};
use crate::support::Position;

/// How far into a line its first bracket may be, after a name such as `int board[9][9] = `.
const MAX_NAME_BYTES: usize = 120;
/// How much of a line is looked at to tell what it starts with.
const GLANCE_BYTES: usize = 1024;

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{')
}

/// The frame that starts at `at`, if an array or an object does, or the name of one.
#[inline]
pub(super) fn value(scanner: &mut Scanner<'_, '_>, at: Cursor) -> Option<(Frame, Cursor)> {
    let line = glance(scanner, at, MAX_NAME_BYTES)?;
    memchr::memchr2(b'[', b'{', line)?;
    let is_name = |before: &[u8]| {
        let before = before.trim_ascii();
        let is_named = matches!(before.last(), Some(b'=' | b':' | b'('))
            || before.ends_with(b",")
                && before.windows(2).any(|pair| pair == b"..")
                && before.contains(&b'(');
        before.is_empty()
            || is_named
                && longest_run(before) < 15
                && !matches!(before, [b'#' | b'@', ..] | [b'/', b'/', ..])
                && !before.starts_with(b"Title: ")
    };
    let name = (0..line.len()).find(|&index| is_opener(line[index]) && is_name(&line[..index]))?;
    let start = at.after(&line[..name]);
    let opening = Opening::at(scanner, start)?;
    Some(match () {
        () if start != at => (Frame::Gap, start),
        () if opening.is_list(scanner) => (Frame::ListStart, at.after(b"[")),
        () => whole(scanner, at, opening.is_object, false),
    })
}

/// The next frame of a list that opened at `start`.
pub(super) fn in_list(
    scanner: &mut Scanner<'_, '_>,
    at: Cursor,
    start: Position,
    is_broken: bool,
) -> (Frame, Cursor) {
    let cut_short = (if is_broken { Frame::ListEnd } else { never_closed(start, "array") }, at);
    let Some(rest) = scanner.window.rest(at) else { return cut_short };
    let padding = leading(rest, |byte| is_space(byte) || byte == b',');
    let item = at.after(&rest[..padding]);
    match rest[padding] {
        b'\n' => (Frame::Gap, item.next_line(0)),
        b']' => (Frame::ListEnd, past_punctuation(scanner, item.after(b"]"))),
        _ if padding > 0 => (Frame::Gap, item),
        b'"' | b'\'' => {
            let length = string_length(rest);
            let is_closed = length > 1 && rest[length - 1] == rest[0];
            (
                if is_closed { Frame::Array } else { never_closed(at.position(), "string") },
                at.after(&rest[..length]),
            )
        }
        b'[' | b'{' => match Opening::at(scanner, at) {
            Some(opening) if at.column == 1 && opening.is_list(scanner) => cut_short,
            opening => whole(scanner, at, opening.is_some_and(|opening| opening.is_object), true),
        },
        _ if at.column == 1 => cut_short,
        _ => {
            let length = leading(rest, |byte| !is_opener(byte) && byte != b'\n');
            (
                Frame::Broken(at.position().malformed("this item of the list is no puzzle")),
                at.after(&rest[..length]),
            )
        }
    }
}

/// How a value starts: its opening brackets, and what comes first inside them.
struct Opening {
    depth: usize,
    is_object: bool,
    /// The innermost bracket, and what follows it.
    innermost: Cursor,
    content: Cursor,
}

impl Opening {
    /// The opening at `start`, unless the bracket there is only part of prose, or of a row.
    fn at(scanner: &mut Scanner<'_, '_>, start: Cursor) -> Option<Self> {
        let mut opening = Self { depth: 0, is_object: false, innermost: start, content: start };
        let mut last = 0;
        let text = loop {
            let Some(text) = glance(scanner, opening.content, GLANCE_BYTES) else { break &[][..] };
            let spaces = leading(text, is_space);
            let here = opening.content.after(&text[..spaces]);
            opening.content = match text.get(spaces) {
                Some(&byte) if is_opener(byte) && opening.depth < 4 => {
                    (opening.depth, opening.innermost, last) = (opening.depth + 1, here, byte);
                    here.after(&[byte])
                }
                None if here.line == opening.innermost.line && spaces < GLANCE_BYTES => {
                    here.next_line(0)
                }
                _ if json::is_comment(&text[spaces..]) && text.len() < GLANCE_BYTES => {
                    opening.content.next_line(text.len())
                }
                _ => {
                    opening.content = here;
                    break &text[spaces..];
                }
            };
        };
        opening.is_object = last == b'{' && is_key(text);
        let is_alone = opening.content.line > start.line;
        let is_array = match text {
            [] => last == b'[',
            [b'[' | b'{' | b'|', ..] => true,
            [b']', ..] => opening.depth > 1,
            [b'"' | b'\'', ..] => {
                is_cells(&text[1..string_length(text)])
                    && (opening.depth > 1 || is_alone || !is_one_row(text))
            }
            _ if opening.depth > 1 && is_alone && text.len() < 12 => true,
            _ if opening.depth > 1 && has_cells_after_first(text) => true,
            _ => starts_with_cell(text) && (opening.depth > 1 || is_alone || !is_one_row(text)),
        };
        (opening.is_object || is_array).then_some(opening)
    }

    /// Whether the first item is a whole puzzle or a record, and no row or cell.
    fn is_list(&self, scanner: &mut Scanner<'_, '_>) -> bool {
        let options = scanner.options;
        let content = glance(scanner, self.content, GLANCE_BYTES).unwrap_or_default();
        let string = matches!(content, [b'"' | b'\'', ..])
            .then(|| &content[1..string_length(content).max(2) - 1]);
        let is_small = |word: &[u8]| {
            word.len() == 16
                && word.iter().all(|&byte| options.is_plain(byte) && !(b'5'..=b'9').contains(&byte))
        };
        match (self.depth, string) {
            _ if self.is_object => self.depth == 2,
            (1, Some(word)) => word.len() > SYMBOLS.len() || is_small(word),
            (2, Some(word)) if word.len() >= 4 => true,
            (2, _) => self.is_flat_puzzle(scanner),
            (depth, _) => depth == 3,
        }
    }

    /// Whether the innermost array is all the cells of a puzzle. A row would repeat no value.
    fn is_flat_puzzle(&self, scanner: &mut Scanner<'_, '_>) -> bool {
        let (end, is_closed) = end_of_value(scanner, self.innermost, false, false);
        let text = scanner.window.text(self.innermost, end);
        let rows = (is_closed && text.bytes.len() > 2 * 81)
            .then(|| json::rows_of(text, scanner.options).ok())
            .flatten();
        rows.is_some_and(|rows| {
            rows.iter().take(1).any(|row| {
                let size = scanner.options.size_with_cells(row.width());
                size.is_some_and(|size| {
                    size >= 9 && row.has_none_above(size) && row.repeats_a_value()
                })
            })
        })
    }
}

/// The start of the line from `at` on.
#[inline]
fn glance<'a>(scanner: &'a mut Scanner<'_, '_>, at: Cursor, most: usize) -> Option<&'a [u8]> {
    let rest = scanner.window.rest(at)?;
    let start = &rest[..rest.len().min(most)];
    Some(&start[..line_length(start)])
}

/// Whether `text` starts with the name of a field. In C, braces may hold strings of cells instead.
fn is_key(text: &[u8]) -> bool {
    if matches!(text, [b'"' | b'\'', ..]) {
        let (name, rest) = text.split_at(string_length(text));
        return !matches!(rest.trim_ascii_start(), [b',' | b'}', ..]) || !is_cells(&name[1..]);
    }
    let (name, rest) =
        text.split_at(leading(text, |byte| byte.is_ascii_alphabetic() || byte == b'_'));
    !name.is_empty() && rest.starts_with(b":") && (longest_run(rest) >= 15 || rest.contains(&b'['))
}

fn starts_with_cell(text: &[u8]) -> bool {
    const CELLS: ByteSet = ByteSet::of(b"0123456789._- \t,;]}");
    let first = &text[..leading(text, |byte| !b" \t,;]}".contains(&byte))];
    let is_blank_word =
        [&b"null"[..], b"none", b"nan"].iter().any(|word| word.eq_ignore_ascii_case(first));
    // Not a time or a date, as in a log.
    is_blank_word
        || !first.is_empty() && CELLS.has_all(first) && count(first, |byte| byte == b'-') <= 1
}

/// Whether `text` goes on as a row does, so that a damaged first cell cannot hide its array.
fn has_cells_after_first(text: &[u8]) -> bool {
    let items = text.split(|&byte| byte == b',').skip(1).take(3);
    items.filter(|item| starts_with_cell(item.trim_ascii_start())).count() == 3
}

/// Whether a string's text is a cell, a row or a puzzle.
fn is_cells(text: &[u8]) -> bool {
    let cells = count(text, |byte| {
        byte.is_ascii_digit() || byte.is_ascii_uppercase() || b"._- ".contains(&byte)
    });
    text.len() <= 2 || (cells + 1) * 4 >= text.len() * 3
}

/// Whether an array that starts with `text` is closed on its line and too short for a puzzle.
fn is_one_row(text: &[u8]) -> bool {
    let inside = &text[..leading(text, |byte| !matches!(byte, b']' | b'}'))];
    let is_closed = inside.len() < text.len();
    let cells = inside.split(|byte| b" ,".contains(byte)).filter(|cell| !cell.is_empty());
    let has_rows = inside.contains(&b';')
        || matches!(inside, [b'"' | b'\'', ..]) && string_length(inside) >= 6;
    !has_rows && cells.count() < if is_closed { 81 } else { 4 }
}

/// The most digits and dots that stand together.
fn longest_run(text: &[u8]) -> usize {
    text.split(|byte| !byte.is_ascii_digit() && *byte != b'.').map(<[u8]>::len).max().unwrap_or(0)
}

/// The length of the string that starts `text`, with its quotes. It ends with its line at the latest.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(found) = memchr::memchr3(text[0], b'\\', b'\n', &text[at.min(text.len())..]) {
        match text[at + found] {
            b'\\' => at += found + if text.get(at + found + 1) == Some(&b'\n') { 1 } else { 2 },
            b'\n' => return at + found,
            _ => return at + found + 1,
        }
    }
    text.len()
}

fn never_closed(start: Position, what: &str) -> Frame {
    Frame::Broken(start.malformed(format!("this {what} is never closed")))
}

fn whole(
    scanner: &mut Scanner<'_, '_>,
    start: Cursor,
    is_object: bool,
    is_item: bool,
) -> (Frame, Cursor) {
    let (end, is_closed) = end_of_value(scanner, start, is_object, is_item);
    let is_too_deep = !is_object && scanner.window.text(start, end).bytes.starts_with(b"[[[[");
    match (is_closed, is_object) {
        (false, _) if !is_too_deep => {
            (never_closed(start.position(), if is_object { "record" } else { "array" }), end)
        }
        (_, true) => (Frame::Object, past_punctuation(scanner, end)),
        (_, false) => (Frame::Array, past_punctuation(scanner, end)),
    }
}

/// The place after what a program puts behind a value, and after the line's end if that is next.
fn past_punctuation(scanner: &mut Scanner<'_, '_>, at: Cursor) -> Cursor {
    let rest = if at.column == 1 { None } else { scanner.window.rest(at) };
    let Some(rest) = rest else { return at };
    let length = leading(rest, |byte| b" \t,;)".contains(&byte));
    if rest[length] == b'\n' { at.next_line(length) } else { at.after(&rest[..length]) }
}

/// The end of the value that opens at `start`, and whether it is closed there.
fn end_of_value(
    scanner: &mut Scanner<'_, '_>,
    start: Cursor,
    is_object: bool,
    is_item: bool,
) -> (Cursor, bool) {
    let mut walk = Walk {
        is_object,
        is_item,
        indent: start.column - 1,
        depth: 0,
        last: b'[',
        has_cells: false,
    };
    let (mut at, mut end) = (start, start);
    while let Some(rest) = scanner.window.rest(at) {
        let indent = leading(rest, is_space);
        if rest[indent] == b'\n' {
            at = at.next_line(indent);
            continue;
        }
        if at != start && !walk.goes_on_with(&rest[indent..], indent, at != end) {
            break;
        }
        let length = walk.along(rest);
        if rest[length] != b'\n' || walk.depth == 0 {
            return (at.after(&rest[..length]), walk.depth == 0);
        }
        at = at.next_line(length);
        end = at;
    }
    (end, false)
}

/// The state of the search for a value's end.
struct Walk {
    is_object: bool,
    is_item: bool,
    /// How far the value's first bracket is from the start of its line.
    indent: usize,
    depth: usize,
    /// The last byte that was not white space.
    last: u8,
    has_cells: bool,
}

impl Walk {
    /// Follows one line, and returns how much of it belongs to the value.
    fn along(&mut self, text: &[u8]) -> usize {
        let mut at = 0;
        loop {
            let byte = text[at];
            match byte {
                b'\n' => return at,
                b' ' | b'\t' => {}
                // An item of a list has lost a bracket, and this is the next.
                b'[' if self.is_item
                    && !self.is_object
                    && self.has_cells
                    && text[at + 1] == b'[' =>
                {
                    return at;
                }
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' if self.depth == 1 => {
                    self.depth = 0;
                    return at + 1;
                }
                b']' | b'}' => self.depth -= 1,
                b'"' | b'\'' => at += string_length(&text[at..]) - 1,
                b'#' | b'%' | b'/' if json::is_comment(&text[at..]) && !self.is_object => {
                    return at + line_length(&text[at..]);
                }
                _ => self.has_cells = true,
            }
            if !is_space(byte) {
                self.last = byte;
            }
            at += 1;
        }
    }

    /// Whether a further line belongs to the value. One that was cut short must not swallow the
    /// puzzles after it.
    fn goes_on_with(&self, text: &[u8], indent: usize, is_after_gap: bool) -> bool {
        let text = &text[..line_length(&text[..text.len().min(GLANCE_BYTES)])];
        match text {
            [b'{', rest @ ..]
                if indent <= self.indent && (self.is_object || is_key(rest.trim_ascii_start())) =>
            {
                false
            }
            [b'[', b'[', ..] if indent <= self.indent && (self.has_cells || is_after_gap) => false,
            [b'[' | b'{' | b']' | b'}' | b'"' | b'\'' | b',', ..] => true,
            _ if is_after_gap => false,
            _ if indent > 0 => true,
            _ if self.is_object => matches!(self.last, b',' | b'[') && text.len() <= 6,
            _ => {
                let is_last_cell = matches!(self.last, b',' | b'[') && text.len() <= 4;
                let has_several =
                    text.iter().any(|byte| b" ,;]".contains(byte)) && longest_run(text) < 15;
                (starts_with_cell(text) || text[0] == b'|' || json::is_comment(text))
                    && (has_several || is_last_cell)
            }
        }
    }
}
