//! A ruleset's pieces, resolved into tables.

mod check_squares;
mod lookup;
mod method;
mod occupancy;
mod piece;
mod quiet_steps;
mod setwise;
mod side;
mod walker;

pub use check_squares::CheckTables;
pub use occupancy::{Masks, Occupancy, Targets};
pub use piece::{Lookup, PieceTables};
pub use quiet_steps::QuietSteps;
pub use side::{SideTables, pieces_of};
