//! Castling with a king and a rook on any files of the first rank.

use arrayvec::ArrayVec;

use super::{Castle, KING};
use crate::board::{Bitboard, Color, Geometry, Piece, Planes, Square, SquareMap};
use crate::{Move, MoveKind};

/// What castling needs, for one pair of squares of the king and the rook.
#[derive(Clone, Copy)]
pub struct CastlingPath<const W: usize> {
    pub mv: Move,
    pub must_be_empty: Bitboard<W>,
    /// The squares that the king crosses or lands on.
    pub must_be_safe: Bitboard<W>,
    /// The squares that are empty before it and occupied after, or the reverse.
    pub changed: Bitboard<W>,
}

/// Where the king and the rook of one right stand, unless the game is Chess960.
struct Home {
    king: Square,
    corner: Square,
    rook: Piece,
}

pub struct Castling<const W: usize> {
    /// In the order of `KQkq`, as are the bits of the rights. There is none in a game without castling.
    homes: ArrayVec<Home, 4>,
    /// The rights that end when a move starts or ends on a square.
    lost: SquareMap<u8, W>,
    /// By the king's square, and then by the rook's file.
    paths: SquareMap<Vec<CastlingPath<W>>, W>,
}

impl<const W: usize> Castling<W> {
    pub fn new(geometry: &Geometry, castles: Option<[Castle; 2]>) -> Self {
        let on = |color, file| geometry.square(file, geometry.relative_rank(color, 0));
        let home = |color, Castle { king, rook, rook_kind, .. }| Home {
            king: on(color, king),
            corner: on(color, rook),
            rook: Piece::new(color, rook_kind),
        };
        let homes: ArrayVec<_, 4> = Color::BOTH
            .into_iter()
            .flat_map(|color| castles.into_iter().flatten().map(move |castle| home(color, castle)))
            .collect();
        let lost = SquareMap::new(geometry, |square| bits(&homes, |home| [home.king, home.corner].contains(&square)));
        let mut paths = SquareMap::new(geometry, |_| Vec::new());
        for (castles, color) in castles.into_iter().flat_map(|castles| Color::BOTH.map(|color| (castles, color))) {
            for king in 0..geometry.files() {
                let lands = |rook| on(color, castles[usize::from(rook < king)].king_lands);
                let path = |rook| CastlingPath::new(on(color, king), on(color, rook), lands(rook));
                paths[on(color, king)] = (0..geometry.files()).map(path).collect();
            }
        }
        Self { homes, lost, paths }
    }

    #[inline(always)]
    pub fn path(&self, king: Square, rook_file: u8) -> &CastlingPath<W> {
        &self.paths[king][usize::from(rook_file)]
    }

    #[inline(always)]
    pub fn kept_after(&self, mv: Move) -> u8 {
        !(self.lost[mv.from()] | self.lost[mv.to()])
    }

    /// The rights whose king and rook stand at home.
    pub fn supported_by<const K: usize>(&self, board: &Planes<W, K>) -> u8 {
        bits(&self.homes, |home| {
            board.at(home.king) == Some(Piece::new(home.rook.color(), KING)) && board.at(home.corner) == Some(home.rook)
        })
    }
}

fn bits(homes: &[Home], is_set: impl Fn(&Home) -> bool) -> u8 {
    homes.iter().enumerate().map(|(right, home)| u8::from(is_set(home)) << right).sum()
}

impl<const W: usize> CastlingPath<W> {
    fn new(king: Square, rook: Square, lands: Square) -> Self {
        let span =
            |a: Square, b: Square| (a.min(b).index()..=a.max(b).index()).map(Square::new).collect::<Bitboard<W>>();
        let mv = Move::new(KING, king, lands).with_square(MoveKind::CASTLING, rook);
        let (rook_lands, before) = (mv.rook_destination(rook), Bitboard::of(king).with(rook));
        Self {
            mv,
            must_be_empty: (span(king, lands) | span(rook, rook_lands)) & !before,
            must_be_safe: (span(king, lands) & !Bitboard::of(king)).with(lands),
            changed: before ^ Bitboard::of(lands).with(rook_lands),
        }
    }
}
