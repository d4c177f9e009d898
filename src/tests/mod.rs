//! Tests of the crates below this one, on all the games of the catalogue.
//!
//! A test that needs a `Variant` belongs here: in its own crate it would have every game compiled once more.

mod evaluation;
mod general_network;
mod generators;
mod line;
mod mates;
mod pgn;
mod pyffish;
mod san;
mod search;
