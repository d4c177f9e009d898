//! Which games with pieces in hand XBoard can follow, and where their pieces go in its table.

use khanjar_rules::board::PieceKind;
use khanjar_rules::games::configured::Role;

use super::{Translator, take_place};
use crate::presentation::{GuiPiece, Picture};

/// The places that may have a shadow, each with the moves that suit its picture. XBoard would take the shadow of its
/// archbishop for a pawn, and that of its commoner for a lion.
const SHADOWED: [(&str, Picture); 8] = [
    ("", Picture::Alfil),
    ("", Picture::Fers),
    ("", Picture::Wazir),
    ("RN", Picture::Star),
    ("Q", Picture::Queen),
    ("R", Picture::Rook),
    ("B", Picture::Bishop),
    ("N", Picture::Knight),
];

impl Translator<'_> {
    /// `pawn` is the kind that XBoard promotes as in chess.
    pub(super) fn check_hands(&self, pawn: Option<PieceKind>) -> Result<(), &'static str> {
        let (rules, drops) = (self.rules, &self.rules.config.drops);
        let mut terms = self.definition.lettered().flat_map(|(.., piece)| &piece.moves.terms);
        let captures_on_the_way = terms.any(|term| term.legs.iter().rev().skip(1).any(|leg| leg.ends.by_capture));
        let drops_pawn_anywhere = drops.pawns_on_first_rank || drops.pawns_in_promotion_zone || pawn != rules.pawn();
        let obstacles = [
            (rules.start.hands.iter().any(|piece| Some(piece.kind()) == rules.king()), "holds no king in hand"),
            (drops.may_be_promoted, "drops no promoted piece"),
            (drops.allowed && pawn.is_some() && drops_pawn_anywhere, "drops no pawn on the first or the last rank"),
            (drops.captures_to_hand && captures_on_the_way, "puts in hand only what is captured on the destination"),
        ];
        obstacles.into_iter().find(|&(is_met, _)| is_met).map_or(Ok(()), |(_, words)| Err(words))
    }

    /// Gives a shadow to each piece that may have been a pawn, if a capture makes it one again.
    pub(super) fn cast_shadows(&self, pieces: &mut [GuiPiece]) -> Result<(), &'static str> {
        let drops = &self.rules.config.drops;
        if !drops.captures_to_hand || drops.keeps_promotion {
            return Ok(());
        }
        let has_rule = |piece: &GuiPiece| {
            matches!(piece.picture, Some(Picture::Pawn | Picture::Rook | Picture::King | Picture::Ruler))
        };
        let mut free = SHADOWED.to_vec();
        free.retain(|&(_, place)| !pieces.iter().any(|piece| has_rule(piece) && piece.picture == Some(place)));
        let mut others: Vec<_> = pieces.iter_mut().filter(|piece| !has_rule(piece)).collect();
        others.sort_by_key(|piece| !SHADOWED.iter().any(|&(moves, _)| piece.moves.as_deref() == Some(moves)));
        for piece in others {
            piece.picture = Some(take_place(&mut free, |&(moves, _)| piece.moves.as_deref() == Some(moves))?.1);
        }
        for (piece, kind) in pieces.iter_mut().zip(self.description.kinds()) {
            let is_choice = self.has_role(kind, Role::PromotionChoice);
            piece.has_shadow = is_choice && SHADOWED.iter().any(|&(_, place)| piece.picture == Some(place));
        }
        Ok(())
    }
}
