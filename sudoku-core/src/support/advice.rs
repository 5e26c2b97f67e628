//! The flags of the tools that would avoid an error.

use super::error::{Error, Remedy};

impl Error {
    /// Its text, and then what a user of the command-line tools can pass instead, if anything.
    pub fn with_advice(&self) -> String {
        format!("{self}{}", advice(self))
    }
}

fn advice(error: &Error) -> String {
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
        Some(Remedy::IgnoreDrawings) => "; if it is only decoration, pass --ignore-drawings".into(),
        Some(Remedy::Encoding) => {
            "; for another encoding, name it, as in --encoding windows-1252".into()
        }
        Some(Remedy::Font) => "; pass --font FILE for another".into(),
        Some(Remedy::Timeout) => " (--timeout)".into(),
        Some(Remedy::MaxChecks) => " (--max-checks)".into(),
    }
}
