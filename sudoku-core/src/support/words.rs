//! Pieces of English for messages, and ways to keep other people's text harmless.

use std::fmt;

use itertools::Itertools;

/// "1 row", "2 rows".
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Someone else's text made safe for one line of a terminal or a file.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// The start of someone else's text, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARACTERS: usize = 24;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("'{}...'", one_line(&text[..end])),
        None => format!("'{}'", one_line(text)),
    }
}

/// Someone else's text made safe for HTML and SVG.
pub(crate) fn escape_markup(text: &str) -> String {
    let escaped = one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these two.
    escaped.replace('"', "&quot;").replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
