//! Tests of the library, in one executable so that they share their helpers.

mod canonical;
mod counters;
mod engines;
mod files;
mod generate;
mod laws;
mod layers;
mod logic;
mod naive;
mod round_trip;
mod support;
mod verify;
