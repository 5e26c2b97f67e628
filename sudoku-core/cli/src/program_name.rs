//! The name that starts every message.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

static NAME: OnceLock<String> = OnceLock::new();

pub(crate) fn set_program_name(name: &str) {
    NAME.get_or_init(|| name.to_owned());
}

pub(crate) fn program_name() -> &'static str {
    NAME.get().map_or("sudoku", String::as_str)
}

/// Writes a message to stderr at once. A failure is ignored, since it could not be reported.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", program_name());
}
