//! The attacks of the pieces.

use super::paths::Paths;
use super::setup::{CONJURER, GEOMETRY, JENNET, KINDS, PRINCE, SISSA, Squares, TITAN, WARRIOR};
use super::sissa::LongSissaMoves;
use crate::Description;
use crate::board::leaps::{ALFIL, DABBABA, FERZ, KING, WAZIR};
use crate::board::{EitherOrder, Geometry, MagicTable, PieceKind, Square, SquareMap};
use crate::games::chess_like::{self, Castle, ChessLike, PieceSet};

pub type SissaStyle = ChessLike<SissaPieces, 2, KINDS>;

const START: &str = "jc6cj/1wrtsktrw1/pppppppppp/10/10/10/10/PPPPPPPPPP/1WRTSKTRW1/JC6CJ w - - 0 1";

pub struct SissaPieces {
    wazir: SquareMap<Squares, 2>,
    ferz: SquareMap<Squares, 2>,
    king: SquareMap<Squares, 2>,
    two_orthogonal: MagicTable<2, 16>,
    two_diagonal: MagicTable<2, 16>,
    orthogonal_and_diagonal: EitherOrder<2>,
    conjurer: EitherOrder<2>,
    jennet: EitherOrder<2>,
    long_sissa: LongSissaMoves,
    paths: Paths,
}

impl PieceSet<2, KINDS> for SissaPieces {
    const GEOMETRY: Geometry = GEOMETRY;
    const PAWN_RANK: usize = 2;
    const CASTLING: Option<[Castle; 2]> = None;
    const COLOUR_BOUND: &[PieceKind] = &[TITAN, CONJURER];
    const CANNOT_MATE_ALONE: PieceKind = JENNET;
    const HAS_SLIDERS: bool = false;

    fn describe() -> Description {
        let non_pawns =
            [("T", "Titan"), ("C", "Conjurer"), ("W", "Warrior"), ("J", "Jennet"), ("R", "Prince"), ("S", "Sissa")];
        chess_like::describe::<Self, _, _>(("sissastyle", "Sissa Style Chess"), START, &non_pawns)
    }

    fn new() -> Self {
        Self {
            wazir: SquareMap::of_leaps(&GEOMETRY, &WAZIR),
            ferz: SquareMap::of_leaps(&GEOMETRY, &FERZ),
            king: SquareMap::of_leaps(&GEOMETRY, &KING),
            two_orthogonal: MagicTable::bent(&GEOMETRY, &WAZIR, &WAZIR),
            two_diagonal: MagicTable::bent(&GEOMETRY, &FERZ, &FERZ),
            orthogonal_and_diagonal: EitherOrder::new(&GEOMETRY, &WAZIR, &FERZ),
            conjurer: EitherOrder::new(&GEOMETRY, &DABBABA, &FERZ),
            jennet: EitherOrder::new(&GEOMETRY, &ALFIL, &WAZIR),
            long_sissa: LongSissaMoves::new(),
            paths: Paths::new(),
        }
    }

    #[inline(always)]
    fn each_non_pawn_kind(mut visit: impl FnMut(PieceKind)) {
        visit(TITAN);
        visit(CONJURER);
        visit(WARRIOR);
        visit(JENNET);
        visit(PRINCE);
        visit(SISSA);
    }

    #[inline(always)]
    fn attacks(&self, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        match kind {
            TITAN => self.ferz[from] | self.two_diagonal.get(from, occupied),
            CONJURER => self.conjurer.get(from, occupied),
            WARRIOR => self.wazir[from] | self.two_orthogonal.get(from, occupied),
            JENNET => self.jennet.get(from, occupied),
            PRINCE => self.king[from] | self.orthogonal_and_diagonal.get(from, occupied),
            _ => self.orthogonal_and_diagonal.get(from, occupied) | self.long_sissa.get(from, occupied),
        }
    }

    #[inline(always)]
    fn open_ways(&self, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        if kind == SISSA { self.king[from] | self.long_sissa.open_ways(from, occupied) } else { Squares::FULL }
    }

    #[inline(always)]
    fn each_path(&self, kind: PieceKind, from: Square, to: Square, mut visit: impl FnMut(Squares)) {
        for &path in self.paths.between(kind, from, to) {
            visit(path);
        }
    }
}
