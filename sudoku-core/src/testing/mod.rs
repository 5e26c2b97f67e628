//! Tests that span several layers, and the references and puzzles that they share.

mod canonical;
mod counters;
mod engines;
mod generate;
mod logic;
pub(crate) mod naive;
pub(crate) mod support;
mod verify;
