//! Tests that span several layers, and the references and puzzles that they share.

mod canonical;
pub(crate) mod clues;
mod counters;
mod engines;
mod generate;
mod logic;
pub(crate) mod naive;
mod rules;
pub(crate) mod support;
mod verify;
