//! The name by which a tool speaks.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

static TOOL: OnceLock<String> = OnceLock::new();

pub(super) fn name_tool(name: &str) {
    TOOL.get_or_init(|| name.to_owned());
}

/// The name that starts every message.
pub(super) fn tool() -> &'static str {
    TOOL.get().map_or("sudoku", String::as_str)
}

/// Says something on stderr at once. If that fails, there is nobody left to tell.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", tool());
}
