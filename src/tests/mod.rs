//! Tests of the crates below this one, on all the games of the catalogue.

mod evaluation;
mod general_network;
mod generators;
mod mates;
mod pgn;
mod pyffish;
mod san;
mod search;
