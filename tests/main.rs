//! The tools together, as a user runs them from a shell.
#![cfg(unix)]

mod filters;
mod manual;
mod records;
mod shell;
