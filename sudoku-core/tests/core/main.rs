//! Tests of the library, in one executable so that they share their helpers.

mod fast_path;
mod files;
mod fpuzzles;
mod laws;
mod layers;
mod records;
mod round_trip;
mod support;
