//! The library's errors, with the flags that would avoid them.

use crate::support::{Error, Remedy};

/// The text of `error`, and then what to pass or write instead, if anything.
pub fn with_advice(error: &Error) -> String {
    format!("{error}{}", advice(error))
}

pub(super) fn advice(error: &Error) -> String {
    match error.remedy() {
        None => String::new(),
        Some(Remedy::Boxes(height, width)) => {
            format!("; for rectangular boxes, pass --box {height}x{width}")
        }
        Some(Remedy::Symbols) => "; for another alphabet, pass --symbols".into(),
        Some(Remedy::SymbolsForZero(as_value, as_blank)) => format!(
            "; pass --symbols {as_value} if it is a value, or --symbols {as_blank} if it is a blank"
        ),
        Some(Remedy::LinesOrRows(size)) => format!(
            "; pass --from line if each line is a {size}×{size}, or --from block if each is a row"
        ),
        Some(Remedy::Column) => "; pass --column NAME to choose".into(),
        Some(Remedy::WriteAs(format)) => format!("; use --to {format}"),
        Some(Remedy::Encoding) => {
            "; name the input's encoding, as in --encoding windows-1252".into()
        }
        Some(Remedy::Font) => "; pass --font FILE for another".into(),
        Some(Remedy::Timeout) => " (--timeout)".into(),
        Some(Remedy::MaxChecks) => " (--max-checks)".into(),
    }
}
