//! How a piece moves when it captures nothing.

use crate::board::{Bitboard, Geometry, Piece, Square, Step};
use crate::games::configured::ruleset::{Reachability, Ruleset};

/// The displacements by which a piece moves without capturing.
pub struct QuietSteps {
    usual: Vec<Step>,
    pub only_initial: Vec<Step>,
}

impl QuietSteps {
    pub fn new(rules: &Ruleset, geometry: &Geometry, piece: Piece) -> Self {
        let [usual, mut only_initial] = [false, true].map(|initial| {
            let routes = rules.piece(piece.kind()).routes.iter().filter(|route| route.is_initial() == initial);
            let reachability = Reachability::new(geometry, routes.map(|route| &route.leg));
            reachability.moves().map(|step| step.times(piece.color().sign())).collect::<Vec<_>>()
        });
        only_initial.retain(|step| !usual.contains(step));
        Self { usual, only_initial }
    }

    pub fn returns(&self) -> bool {
        self.usual.iter().chain(&self.only_initial).any(|&step| step == Step::new(0, 0))
    }

    pub fn mobile_squares<const W: usize>(&self, geometry: &Geometry) -> Bitboard<W> {
        geometry
            .squares()
            .filter(|&square| self.usual.iter().any(|&step| geometry.offset(square, step).is_some()))
            .collect()
    }

    /// The squares from which no move leads back to `from`.
    pub fn without_return<const W: usize>(&self, geometry: &Geometry, from: Square) -> Bitboard<W> {
        !self.usual.iter().filter_map(|step| geometry.offset(from, step.times(-1))).collect::<Bitboard<W>>()
    }
}
