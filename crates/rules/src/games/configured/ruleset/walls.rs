//! The rules of walls that moves place.

use super::Region;

#[derive(Clone, Debug, PartialEq)]
pub struct WallConfig {
    pub rule: Option<Walling>,
    pub regions: [Region; 2],
    /// Whether a turn is a move or a wall, and not both.
    pub in_place_of_move: bool,
}

/// Which empty squares the wall may go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walling {
    /// One that the piece could move on to.
    Arrow,
    /// Any; the last wall is taken away.
    Duck,
    /// One on the edge, or orthogonally beside a wall.
    Edge,
    /// The one that the piece has left.
    Past,
    /// Any.
    Static,
}

impl Default for WallConfig {
    fn default() -> Self {
        Self { rule: None, regions: [Region::EVERYWHERE; 2], in_place_of_move: false }
    }
}
