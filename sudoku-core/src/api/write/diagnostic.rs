//! What could not be written.

use crate::support::Error;

/// What a [`Writer`](crate::Writer) says about a puzzle that it could not write as it was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line of the puzzle's record.
    pub line: u64,
    /// What was left out, and why.
    pub error: Error,
    /// Whether that was only marks or a label, which the format does not hold. It is said once.
    pub is_warning: bool,
}

impl Diagnostic {
    pub(super) fn error(line: u64, error: Error) -> Option<Self> {
        Some(Self { line, error, is_warning: false })
    }

    /// A warning, unless it `has_been_given`.
    pub(super) fn warning(line: u64, error: Error, has_been_given: &mut bool) -> Option<Self> {
        (!std::mem::replace(has_been_given, true)).then_some(Self { line, error, is_warning: true })
    }
}
