//! The rules of a configured game, as plain data.

use std::sync::Arc;

use super::{Laws, Origins, Region, Route};
use crate::board::{Bitboard, Color, Geometry, PieceKind};
use crate::games::Setup;

/// Everything that a configured game is built from, beside its description.
#[derive(Clone, Debug)]
pub struct Ruleset {
    /// Indexed by [`PieceKind`].
    pub pieces: Vec<PieceRules>,
    pub laws: Laws,
    pub start: Setup,
}

#[derive(Clone, Debug)]
pub struct PieceRules {
    pub routes: Arc<[Route]>,
    pub nature: Nature,
    pub roles: [Roles; 2],
    /// Where each side's piece may end a move.
    pub region: [Region; 2],
    /// What it turns into in the manner of shogi.
    pub promotes_to: Option<PieceKind>,
    /// Nothing promotes to it while a side has this many.
    pub limit: Option<u32>,
}

/// What the rules know of a piece, whichever way it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// It may never be left under attack.
    King,
    /// The orthodox pawn, whose every promotion is a pawn's.
    Pawn,
    /// It cannot mate with the king alone.
    Minor,
    /// A minor piece that keeps to squares of one colour.
    ColourBound,
    /// It may be able to mate.
    Major,
}

/// A part that a rule gives to some kinds of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    PromotesAsPawn,
    PromotionChoice,
    TakesEnPassant,
    /// A move that it cannot take back resets the move counter.
    ResetsCounter,
    CastlingKing,
    CastlingRook,
    FlagBearer,
    /// The game ends when too few of its kind are left.
    Endangered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Roles(u8);

impl Roles {
    #[inline(always)]
    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 != 0
    }

    pub fn set(&mut self, role: Role, held: bool) {
        self.0 = self.0 & !(1 << role as u8) | u8::from(held) << role as u8;
    }
}

impl Ruleset {
    pub fn kinds(&self) -> impl Iterator<Item = (PieceKind, &PieceRules)> {
        self.pieces.iter().enumerate().map(|(index, piece)| (PieceKind::new(index), piece))
    }

    pub fn piece(&self, kind: PieceKind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    pub fn king(&self) -> Option<PieceKind> {
        self.kinds().find(|(_, piece)| piece.nature == Nature::King).map(|(kind, _)| kind)
    }

    pub fn plays(&self, color: Color, kind: PieceKind, role: Role) -> bool {
        let piece = self.piece(kind);
        piece.roles[color.index()].has(role)
            || (role == Role::PromotesAsPawn && piece.nature == Nature::Pawn)
            || (role == Role::FlagBearer && self.laws.sides[color.index()].any_bears_flag)
    }

    pub fn with_role(&self, color: Color, role: Role) -> impl Iterator<Item = PieceKind> {
        self.kinds().map(|(kind, _)| kind).filter(move |&kind| self.plays(color, kind, role))
    }

    /// Whether a kind promotes as a pawn for either side.
    pub fn is_pawn(&self, kind: PieceKind) -> bool {
        Color::BOTH.iter().any(|&color| self.plays(color, kind, Role::PromotesAsPawn))
    }

    /// Everything that a piece can turn into by one move.
    pub fn promotions(&self, color: Color, kind: PieceKind) -> impl Iterator<Item = PieceKind> {
        let is_pawn = self.plays(color, kind, Role::PromotesAsPawn);
        self.with_role(color, Role::PromotionChoice).filter(move |_| is_pawn).chain(self.piece(kind).promotes_to)
    }

    /// Whether a side can gain a king.
    pub fn crowns(&self, color: Color) -> bool {
        self.kinds().any(|(kind, _)| self.promotions(color, kind).any(|new| self.piece(new).nature == Nature::King))
    }

    pub fn has_promotion(&self) -> bool {
        Color::BOTH.iter().any(|&color| self.kinds().any(|(kind, _)| self.promotions(color, kind).next().is_some()))
    }

    /// Whether a side starts with a right to castle.
    pub fn may_castle(&self, color: Color) -> bool {
        let is_own = |letter: char| letter.is_ascii_uppercase() == (color == Color::White);
        let has = |role| self.with_role(color, role).next().is_some();
        self.laws.castling.allowed
            && self.start.rights.contains(is_own)
            && has(Role::CastlingKing)
            && has(Role::CastlingRook)
    }

    pub fn has_castling(&self) -> bool {
        Color::BOTH.iter().any(|&color| self.may_castle(color))
    }

    pub fn has_en_passant(&self) -> bool {
        let is_open = |route: &Route| match route.origins {
            Origins::DoubleStepRegion => self.laws.double_step,
            Origins::TripleStepRegion => self.laws.sides.iter().any(|side| !side.triple_step_region.is_empty()),
            Origins::Anywhere | Origins::AcrossTheRiver => false,
        };
        let takes = |color: Color| {
            !self.laws.sides[color.index()].en_passant_region.is_empty()
                && self.with_role(color, Role::TakesEnPassant).next().is_some()
        };
        self.pieces.iter().any(|piece| piece.routes.iter().any(is_open)) && Color::BOTH.into_iter().any(takes)
    }

    /// The squares that [`Origins`] stand for.
    pub fn origins<const W: usize>(&self, geometry: &Geometry, color: Color, origins: Origins) -> Bitboard<W> {
        let (side, ranks) = (&self.laws.sides[color.index()], geometry.ranks());
        match origins {
            Origins::Anywhere => Bitboard::FULL,
            Origins::DoubleStepRegion => side.double_step_region.on(geometry).only_if(self.laws.double_step),
            Origins::TripleStepRegion => side.triple_step_region.on(geometry),
            Origins::AcrossTheRiver => {
                Region::of_relative_ranks(color, self.laws.river_rank..ranks, ranks).on(geometry)
            }
        }
    }
}
