//! Games whose pieces promote as in shogi, which borrow that rule from XBoard's own.

use khanjar_rules::board::{Color, MAX_WORDS, PieceKind};
use khanjar_rules::games::configured::{Reachability, Role, Species};

use super::{Squares, Translator, take_place};
use crate::presentation::{GuiPiece, Picture};

/// The places from which XBoard promotes, each with that of the promoted piece. These three bring rules of their own.
const PAWN: [Picture; 2] = [Picture::Pawn, Picture::Cannon];
const KNIGHT: [Picture; 2] = [Picture::Knight, Picture::Nightrider];
const LANCE: [Picture; 2] = [Picture::Queen, Picture::Coronet];

/// The others, each with the species that suits its picture.
const PROMOTING: [(Option<Species>, [Picture; 2]); 6] = [
    (None, [Picture::Alfil, Picture::Hawk]),
    (None, [Picture::Archbishop, Picture::Unicorn]),
    (None, [Picture::Star, Picture::Sword]),
    (Some(Species::Silver), [Picture::Fers, Picture::Chancellor]),
    (Some(Species::Bishop), [Picture::Bishop, Picture::CrownedBishop]),
    (Some(Species::Rook), [Picture::Rook, Picture::CrownedRook]),
];

/// Places from which it does not, each with the moves that suit its picture.
const UNCHANGING: [(&str, Picture); 10] = [
    ("", Picture::Wazir),
    ("", Picture::Tower),
    ("", Picture::Wolf),
    ("", Picture::Dragon),
    ("", Picture::Pegasus),
    ("", Picture::Leopard),
    ("", Picture::Wizard),
    ("", Picture::Gnu),
    ("K", Picture::Commoner),
    ("Q", Picture::Consort),
];

impl Translator<'_> {
    pub(super) fn promotes_as_in_shogi(&self) -> bool {
        self.rules.kinds().any(|(kind, piece)| piece.promotes_to.is_some() && self.can_arise(kind))
    }

    pub(super) fn check_shogi(&self) -> Result<(), &'static str> {
        let (rules, geometry, drops) = (self.rules, self.geometry(), &self.rules.config.drops);
        let depth = geometry.ranks() / 3 + usize::from(geometry.ranks() == 8);
        let is_in_zone = |color: Color| {
            let zone: Squares = rules.config.sides[color.index()].promotion_region.on::<MAX_WORDS>(geometry);
            !zone.intersects(!self.last_ranks(color, depth))
        };
        let chooses = |kind| rules.is_pawn(kind) && self.can_arise(kind);
        let promotes_twice =
            |kind| rules.piece(kind).promotes_to.is_some() && rules.former_kinds(kind).next().is_some();
        let keeps_captures = drops.captures_to_hand && !drops.keeps_promotion;
        let obstacles = [
            (self.description.kinds().any(chooses), "promotes either as in chess or as in shogi"),
            (rules.has_castling() || rules.has_en_passant(), "has no castling or en passant with shogi's promotion"),
            (!Color::BOTH.into_iter().all(is_in_zone), "promotes as in shogi only in the last third of the board"),
            (self.description.kinds().any(promotes_twice), "promotes a piece only once"),
            (self.description.has_hands && !keeps_captures, "puts every capture in hand, unpromoted, as in shogi"),
        ];
        obstacles.into_iter().find(|&(is_met, _)| is_met).map_or(Ok(()), |(_, words)| Err(words))
    }

    /// The game's pieces, given by kind, as XBoard has them: each that promotes is followed by its own promoted form.
    pub(super) fn shogi_pieces(&self, by_kind: &[GuiPiece]) -> Result<Vec<GuiPiece>, &'static str> {
        let (mut ruled, mut promoting, mut unchanging) =
            (vec![PAWN, KNIGHT, LANCE], PROMOTING.to_vec(), UNCHANGING.to_vec());
        let mut pieces = Vec::new();
        for (kind, rules) in self.rules.kinds().filter(|&(kind, _)| !self.rules.is_promoted_only(kind)) {
            let piece = by_kind[kind.index()].clone();
            let Some(new) = rules.promotes_to else {
                let place = match piece.picture {
                    Some(royal @ (Picture::King | Picture::Ruler)) => royal,
                    _ => take_place(&mut unchanging, |&(moves, _)| piece.moves.as_deref() == Some(moves))?.1,
                };
                pieces.push(piece.shown_as(place));
                continue;
            };
            let [place, promoted_place] = match ruled.iter().position(|&places| self.obeys(kind, places)) {
                Some(index) => ruled.remove(index),
                None => take_place(&mut promoting, |&(species, _)| species == rules.species)?.1,
            };
            let promoted = GuiPiece { symbol: format!("+{}", piece.symbol), ..by_kind[new.index()].clone() };
            pieces.extend([piece.shown_as(place), promoted.shown_as(promoted_place)]);
        }
        Ok(pieces)
    }

    /// Whether a kind keeps the rules that XBoard has for one of its three special places.
    fn obeys(&self, kind: PieceKind, places: [Picture; 2]) -> bool {
        let (rules, drops) = (self.rules, &self.rules.config.drops);
        let reach = Reachability::new(self.geometry(), rules.piece(kind).routes.iter().map(|route| &route.leg));
        let least_advance = reach.moves().map(|step| step.ranks).min().unwrap_or(0);
        let is_pawn = rules.piece(kind).species == Some(Species::ShogiPawn);
        let most_on_file = if self.geometry().ranks() == 7 { 2 } else { 1 };
        let drops_as_pawn =
            self.has_role(kind, Role::NotDoubled) && drops.most_on_file <= most_on_file && !drops.pawn_may_mate;
        rules.config.immobility_is_illegal
            && match places {
                PAWN => is_pawn && (drops_as_pawn || !drops.allowed),
                KNIGHT => least_advance >= 2,
                _ => least_advance >= 1 && !is_pawn,
            }
    }
}
