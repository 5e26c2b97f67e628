//! Telling a line that starts with a variant's words.

use super::source::{Line, is_space};
pub(crate) use crate::rules::parse_boxes;
pub use crate::rules::{VariantWords, split_list};

impl VariantWords {
    /// Whether the first word of a list names a rule.
    pub(super) fn starts_list(list: &str) -> bool {
        split_list(list).next().is_some_and(|word| Self::is_known(word.trim_start_matches('@')))
    }

    /// Whether a word among the `@` words that start a line names a rule.
    pub(super) fn starts_line(line: &Line<'_>) -> bool {
        let words = line
            .words(line.whole(), is_space)
            .map(|word| line.trim(word, |byte| b"\"'".contains(&byte)));
        let words = words.take_while(|word| line.bytes[word.clone()].starts_with(b"@"));
        words.map(|word| line.original(word)).any(Self::starts_list)
    }
}
