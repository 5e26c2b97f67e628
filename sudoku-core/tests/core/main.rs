//! Tests of the library, in one executable so that they share their helpers.

mod files;
mod laws;
mod layers;
mod logic;
mod naive;
mod round_trip;
mod support;
