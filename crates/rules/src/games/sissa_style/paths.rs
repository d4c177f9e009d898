//! Every path from a piece to a square, from which checks and pins are worked out.

use super::setup::{CONJURER, GEOMETRY, JENNET, KINDS, PRINCE, SISSA, Squares, TITAN, WARRIOR};
use super::sissa::second_legs;
use crate::board::leaps::{ALFIL, DABBABA, FERZ, KING, WAZIR};
use crate::board::{PieceKind, Square, Step};

const AREA: usize = GEOMETRY.area();

/// For a kind, an origin and a destination, the squares that each path needs empty.
pub struct Paths {
    /// Where in `paths` each triple starts; the next entry is where it ends.
    starts: Vec<u16>,
    paths: Vec<Squares>,
}

impl Paths {
    pub fn new() -> Self {
        let mut table = Self { starts: vec![0], paths: Vec::new() };
        // Paths are reversible, so those that leave a square are those that lead to it.
        for to in GEOMETRY.squares() {
            for kind in (0..KINDS).map(PieceKind::new) {
                let mut leaving = paths_from(kind, to);
                leaving.sort_by_key(|&(end, _)| std::cmp::Reverse(end));
                for from in GEOMETRY.squares() {
                    while let Some((_, path)) = leaving.pop_if(|(end, _)| *end == from) {
                        table.paths.push(path);
                    }
                    table.starts.push(table.paths.len() as u16);
                }
            }
        }
        table
    }

    #[inline(always)]
    pub fn between(&self, kind: PieceKind, from: Square, to: Square) -> &[Squares] {
        let at = (to.index() * KINDS + kind.index()) * AREA + from.index();
        &self.paths[self.starts[at].into()..self.starts[at + 1].into()]
    }
}

/// Each path as its end and the squares on the way.
type PathList = Vec<(Square, Squares)>;

fn paths_from(kind: PieceKind, from: Square) -> PathList {
    let single = |steps: &[Step]| GEOMETRY.leaps::<2>(from, steps).map(|to| (to, Squares::EMPTY)).collect::<PathList>();
    let either_order = |a, b| [two_parts(from, a, b), two_parts(from, b, a)].concat();
    match kind {
        TITAN => [single(&FERZ), two_parts(from, &FERZ, &FERZ)].concat(),
        CONJURER => either_order(&DABBABA, &FERZ),
        WARRIOR => [single(&WAZIR), two_parts(from, &WAZIR, &WAZIR)].concat(),
        JENNET => either_order(&ALFIL, &WAZIR),
        PRINCE => [single(&KING), either_order(&WAZIR, &FERZ)].concat(),
        SISSA => sissa_paths(from),
        _ => single(&KING),
    }
}

fn two_parts(from: Square, first: &[Step], second: &[Step]) -> PathList {
    let onward = |via| GEOMETRY.leaps::<2>(via, second).map(move |to| (to, Squares::of(via)));
    GEOMETRY.leaps::<2>(from, first).flat_map(onward).filter(|&(to, _)| to != from).collect()
}

fn sissa_paths(from: Square) -> PathList {
    let mut paths = Vec::new();
    for first in KING {
        let mut first_leg = Squares::EMPTY;
        for (length, corner) in (1..).zip(GEOMETRY.ray(from, first)) {
            first_leg = first_leg.with(corner);
            let legs = second_legs(corner, first, length);
            paths.extend(legs.iter().filter_map(|leg| Some((leg.destination.first()?, first_leg | leg.crossed))));
        }
    }
    paths
}
