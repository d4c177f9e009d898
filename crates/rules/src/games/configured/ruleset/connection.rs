//! The rules of games that end when pieces are connected.

use super::{Region, Wdl};
use crate::board::Step;

/// A number of 0 switches its rule off.
#[derive(Clone, Debug, PartialEq)]
pub struct ConnectConfig {
    /// So many next to each other in a line.
    pub in_a_row: u32,
    /// A full square with this side.
    pub square: u32,
    /// So many anywhere on one line.
    pub collinear: u32,
    /// For each side, two regions that a chain must join.
    pub regions: [[Region; 2]; 2],
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
    /// Whether every kind counts, and not only those with [`Role::Connects`](super::Role).
    pub any_piece: bool,
    pub result: Wdl,
}

impl ConnectConfig {
    pub fn is_active(&self) -> bool {
        self.in_a_row + self.square + self.collinear > 0 || self.regions.iter().any(|[first, _]| !first.is_empty())
    }

    /// One way along each line that counts.
    pub fn directions(&self) -> impl Iterator<Item = Step> + use<> {
        let lines = [(self.horizontal, 1, 0), (self.vertical, 0, 1), (self.diagonal, 1, 1), (self.diagonal, -1, 1)];
        lines.into_iter().filter(|&(counts, ..)| counts).map(|(_, files, ranks)| Step::new(files, ranks))
    }
}

impl Default for ConnectConfig {
    fn default() -> Self {
        Self {
            in_a_row: 0,
            square: 0,
            collinear: 0,
            regions: Default::default(),
            horizontal: true,
            vertical: true,
            diagonal: true,
            any_piece: true,
            result: Wdl::Win,
        }
    }
}
