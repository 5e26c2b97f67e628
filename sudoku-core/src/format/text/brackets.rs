//! Where a value in brackets starts and ends, in the languages that are not JSON.

use crate::format::parse::bytes::{ByteSet, contains, is_space, leading};
use crate::format::parse::lines::{Line, Lines};
use crate::support::Error;

/// How far into a line its first bracket may be.
const MAX_NAME_BYTES: usize = 200;

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{')
}

/// Moves to the bracket that starts a line, or follows a name such as `int board[9][9] = `.
#[inline]
pub(crate) fn skip_name(lines: &mut Lines<'_>) -> Option<()> {
    let line = lines.glance(MAX_NAME_BYTES);
    let starts_value = |&at: &usize| {
        let name = line[..at].trim_ascii();
        let is_call = name.ends_with(b",") && name.contains(&b'(') && contains(name, b"..");
        let has_puzzle =
            name.split(|&byte| !byte.is_ascii_digit() && byte != b'.').any(|run| run.len() >= 15);
        let is_nested = matches!(line[at..], [b'[', b'[', b'0'..=b'9', ..]);
        !has_puzzle
            && (matches!(name.last(), None | Some(b'=' | b':' | b'(')) || is_call || is_nested)
    };
    let at = memchr::memchr2_iter(b'[', b'{', line).find(starts_value)?;
    lines.advance(at);
    Some(())
}

/// Moves past white space and comments, and returns the next byte.
pub(crate) fn skip_filler(lines: &mut Lines<'_>) -> Option<u8> {
    loop {
        let next = lines.skip_bytes(|byte| byte.is_ascii_whitespace())?;
        if !matches!(next, b'#' | b'%' | b'/') || !is_comment(lines.glance(3)) {
            return Some(next);
        }
        lines.next()?;
    }
}

/// The first word inside the brackets that open here.
pub(crate) fn first_item<'a>(lines: &Lines<'a>) -> &'a [u8] {
    const ENDS: ByteSet = ByteSet::of(b" \t,;]}");
    let mut ahead = lines.clone();
    for _ in 0..4 {
        if skip_filler(&mut ahead).is_some_and(|byte| is_opener(byte) || byte == b'|') {
            ahead.advance(1);
        }
    }
    let item = ahead.glance(MAX_NAME_BYTES);
    &item[..leading(item, |byte| !ENDS.has(byte))]
}

/// Whether an object opens here. In C, braces may hold strings of cells instead.
pub(crate) fn is_object(lines: &Lines<'_>) -> bool {
    let mut inside = lines.clone();
    if inside.advance(1).text != b"{" {
        return false;
    }
    let first = skip_filler(&mut inside);
    let text = inside.glance(MAX_NAME_BYTES);
    match first {
        Some(b'"' | b'\'') => {
            !matches!(text[string_length(text)..].trim_ascii(), [b',' | b'}', ..])
        }
        Some(b'}') => true,
        // JavaScript leaves out the quotes, but so does prose.
        _ => {
            let (name, rest) =
                text.split_at(leading(text, |it| it.is_ascii_alphabetic() || it == b'_'));
            !name.is_empty() && rest.starts_with(b":") && rest.iter().any(|it| b"[\"'".contains(it))
        }
    }
}

/// Whether a comment of Python, C, MATLAB or MiniZinc starts here.
pub(crate) fn is_comment(text: &[u8]) -> bool {
    // With a comma straight after it, the sign stands in a cell's place.
    matches!(text, [b'#' | b'%', ..] | [b'/', b'/', ..])
        && !text[..text.len().min(3)].contains(&b',')
}

/// The length of the string that starts `text`, with its quotes. It ends with its line at the latest.
pub(crate) fn string_length(text: &[u8]) -> usize {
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

/// Takes the text from an opening bracket to the one that closes it. If that is missing, it takes
/// the lines that belong to the value, and leaves the puzzles below.
pub(crate) fn take_value<'a>(lines: &mut Lines<'a>, what: &str) -> Result<Line<'a>, Error> {
    const SYNTAX: ByteSet = ByteSet::of(b"[]{}\"'#%/\n");
    let (text, start) = (lines.rest(), lines.start());
    let (mut at, mut depth, mut is_first_line) = (0, 0_usize, true);
    loop {
        at += leading(&text[at..], |byte| !SYNTAX.has(byte));
        let mut length = 1;
        match text.get(at) {
            None => break lines.hit_end(),
            Some(b'[' | b'{') => depth += 1,
            Some(b']' | b'}') if depth <= 1 => return Ok(lines.advance(at + 1)),
            Some(b']' | b'}') => depth -= 1,
            Some(&quote @ (b'"' | b'\'')) => {
                length = string_length(&text[at..]);
                let is_open = length == 1 || text[at + length - 1] != quote;
                if is_open && is_first_line && at + length < text.len() {
                    at += length;
                    break;
                }
            }
            Some(b'\n') => {
                length += leading(&text[at + 1..], |byte| byte == b'\n');
                if !goes_on(text, lines.glance_at(at + length, MAX_NAME_BYTES), length > 1) {
                    break;
                }
                is_first_line = false;
            }
            Some(_) if is_comment(&text[at..]) => length = leading(&text[at..], |it| it != b'\n'),
            Some(_) => {}
        }
        at += length;
    }
    lines.advance(at);
    Err(start.malformed(format!("this {what} is never closed")))
}

/// Whether a further line belongs to the `value` above it.
fn goes_on(value: &[u8], line: &[u8], is_after_gap: bool) -> bool {
    let is_object = |text: &[u8]| matches!(text, [b'{', b'"' | b'\'', ..]);
    match line {
        [] | [b'@', ..] => false,
        [b'{', ..] if is_object(line) && value[0] == b'{' => false,
        [b'[', b'[', ..] => false,
        [first, ..] if is_opener(*first) || is_space(*first) || b"]}\"',|".contains(first) => true,
        _ => !is_after_gap && (line.len() <= 6 || line.iter().any(|byte| b" ,;]}".contains(byte))),
    }
}

/// Moves past what a program puts behind a value. Fails if a rule follows, as it comes too late.
pub(crate) fn check_end(lines: &mut Lines<'_>) -> Result<(), Error> {
    let end = lines.start();
    match lines.skip_bytes(|byte| b" \t,;)".contains(&byte)) {
        Some(b'\n') => drop(lines.next()),
        // With nothing between them, it starts a file that was joined on.
        Some(b'@') if lines.start() != end => {
            lines.next();
            return Err(end.malformed("the words of a variant must stand before their puzzle"));
        }
        _ => {}
    }
    Ok(())
}
