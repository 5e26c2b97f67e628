//! The syntax that JSON, Python, C, MATLAB and MiniZinc share: brackets, strings and comments.

use std::ops::Range;

use itertools::Itertools;

use super::word;
use crate::format::parse::{ByteSet, Line, Lines, contains, leading};
use crate::support::Error;

/// Each token from here on, with its offset: a string, a word, a sign, or line ends.
#[inline]
pub(crate) fn tokens(lines: Lines<'_>) -> impl Iterator<Item = (usize, &[u8])> {
    let (text, mut end) = (lines.rest.text, 0);
    std::iter::from_fn(move || {
        let token = next_token(text, end);
        end = token.end;
        if end == text.len() {
            lines.hit_end();
        }
        (!token.is_empty()).then(|| (token.start, &text[token]))
    })
}

#[inline(always)]
fn next_token(text: &[u8], mut at: usize) -> Range<usize> {
    let signs = ByteSet::of(b" \t\r\n,:;|[]{}()\"'");
    loop {
        let length = match &text[at..] {
            [b' ' | b'\t' | b'\r', ..] => 1,
            // With a comma straight after it, the sign of a comment stands in a cell's place.
            rest @ ([b'#' | b'%', ..] | [b'/', b'/', ..])
                if !rest.iter().take(3).any(|&it| it == b',') =>
            {
                leading(rest, |byte| byte != b'\n')
            }
            rest @ [b'"' | b'\'', ..] => return at..at + string_length(rest),
            rest @ [b'\n', ..] => return at..at + leading(rest, |byte| byte == b'\n'),
            [sign, ..] if signs.has(*sign) => return at..at + 1,
            rest => return at..at + leading(rest, |byte| !signs.has(byte)),
        };
        at += length;
    }
}

/// The same without line ends.
pub(crate) fn items(lines: Lines<'_>) -> impl Iterator<Item = (usize, &[u8])> {
    tokens(lines).filter(|(_, token)| token[0] != b'\n')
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

/// Moves to the bracket that starts a line, or follows a name such as `int board[9][9] = `.
pub(crate) fn skip_name(lines: &mut Lines<'_>) -> Option<()> {
    let line = lines.glance(0);
    let starts_value = |&at: &usize| {
        let name = line[..at].trim_ascii();
        let is_call = name.ends_with(b",") && name.contains(&b'(') && contains(name, b"..");
        let signs = line[at..].iter().copied().filter(|&byte| byte != b' ').next_array();
        let is_nested =
            matches!(signs, Some([b'[', b'[', b'0'..=b'9'] | [b'{', b'{', b'0'..=b'9']));
        (matches!(name.last(), None | Some(b'=' | b':' | b'(')) || is_call || is_nested)
            && !word::has_puzzle(name, lines.rest.options)
    };
    lines.advance(memchr::memchr2_iter(b'[', b'{', line).find(starts_value)?);
    Some(())
}

/// Whether an object opens here. In C, braces may hold strings of cells instead.
pub(crate) fn is_object(lines: Lines<'_>) -> bool {
    let mut inside = items(lines).skip(1).take(2);
    lines.rest.text.starts_with(b"{")
        && match inside.next() {
            Some((_, b"}")) => true,
            Some((_, [b'"' | b'\'', ..])) => !matches!(inside.next(), Some((_, b"," | b"}"))),
            // JavaScript leaves out the quotes, but so does prose.
            Some((at, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])) => {
                matches!(inside.next(), Some((_, b":")))
                    && lines.glance(at).iter().any(|byte| b"[\"'".contains(byte))
            }
            _ => false,
        }
}

/// Takes the text from an opening bracket to the one that closes it. If that is missing, it takes
/// the lines that belong to the value, and leaves the puzzles below.
pub(crate) fn take_value<'a>(lines: &mut Lines<'a>, what: &str) -> Result<Line<'a>, Error> {
    let Line { text, start, .. } = lines.rest;
    let (mut depth, mut end, mut is_first_line, mut is_cut) = (0, text.len(), true, false);
    for (at, token) in tokens(*lines) {
        match token {
            b"[" | b"{" => depth += 1,
            b"]" | b"}" if depth <= 1 => return Ok(lines.advance(at + 1)),
            b"]" | b"}" => depth -= 1,
            [quote @ (b'"' | b'\''), rest @ ..] => {
                is_cut = is_first_line && rest.last() != Some(quote)
            }
            [b'\n', gap @ ..]
                if is_cut || !goes_on(text, lines.glance(at + token.len()), !gap.is_empty()) =>
            {
                end = at;
                break;
            }
            _ => is_first_line &= token[0] != b'\n',
        }
    }
    lines.advance(end);
    Err(start.malformed(format!("this {what} is never closed")))
}

/// Whether a further line belongs to the `value` above it.
fn goes_on(value: &[u8], line: &[u8], is_after_gap: bool) -> bool {
    match line {
        [] | [b'@', ..] | [b'[', b'[', ..] => false,
        [b'{', b'"' | b'\'', ..] => value[0] != b'{',
        [first, ..] if b" \t[]{}\"',|".contains(first) => true,
        _ => !is_after_gap && (line.len() <= 6 || line.iter().any(|byte| b" ,;]}".contains(byte))),
    }
}

/// Moves past what a program puts behind a value. Fails if a rule follows, as it comes too late.
pub(crate) fn check_end(lines: &mut Lines<'_>) -> Result<(), Error> {
    let end = lines.rest.start;
    let padding = leading(lines.rest.text, |byte| b" \t,;)".contains(&byte));
    match lines.skip_bytes(|byte| b" \t,;)".contains(&byte)) {
        Some(b'\n') => _ = lines.next(),
        // With nothing between them, it starts a file that was joined on.
        Some(b'@') if padding > 0 => {
            lines.next();
            return Err(end.malformed("the words of a variant must stand before their puzzle"));
        }
        _ => {}
    }
    Ok(())
}
