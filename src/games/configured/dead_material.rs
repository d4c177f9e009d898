//! Positions that neither side can win. When in doubt, play goes on.

use super::army::pieces_of;
use super::state::Board;
use super::survey::Survey;
use super::{Nature, Region, Role, Ruleset, Verdict};
use crate::board::{Bitboard, Color, Geometry, MAX_WORDS, PieceKind, leaps};

pub struct DeadMaterial<const W: usize> {
    forces: Forces,
    light_squares: Bitboard<W>,
}

impl<const W: usize> DeadMaterial<W> {
    /// None for a game that can be won whatever pieces are left.
    pub fn new(rules: &Ruleset, geometry: &Geometry) -> Option<Self> {
        Some(Self { forces: Forces::new(rules, geometry)?, light_squares: geometry.light_squares() })
    }

    #[inline(never)]
    pub fn holds(&self, board: &Board<W>) -> bool {
        let is_on_board = |color: Color| {
            self.forces.decisive[color.index()].iter().any(|&kind| !board.pieces(color, kind).is_empty())
        };
        if Color::BOTH.into_iter().any(is_on_board) {
            return false;
        }
        let of_both = |kinds: &[Vec<PieceKind>; 2]| {
            pieces_of(board, Color::White, &kinds[0]) | pieces_of(board, Color::Black, &kinds[1])
        };
        let (minor, bound) = (of_both(&self.forces.minor), of_both(&self.forces.colour_bound));
        if minor.is_empty() {
            !bound.meets(self.light_squares) || !bound.meets(!self.light_squares)
        } else {
            !(minor | bound).has_several()
        }
    }
}

/// Each side's kinds, by what they add to its chances.
struct Forces {
    /// One such piece keeps the game alive.
    decisive: [Vec<PieceKind>; 2],
    minor: [Vec<PieceKind>; 2],
    colour_bound: [Vec<PieceKind>; 2],
}

impl Forces {
    fn new(rules: &Ruleset, geometry: &Geometry) -> Option<Self> {
        let (laws, ending) = (&rules.laws, &rules.laws.ending);
        let king = rules.piece(rules.king()?);
        let survey = Survey::new(geometry, king.routes.iter().map(|route| &route.leg));
        let is_usual_king = [survey.moves().collect::<Vec<_>>(), survey.captures().collect()]
            .iter()
            .all(|steps| steps.len() == leaps::KING.len() && steps.iter().all(|step| leaps::KING.contains(step)));
        let kings_meet = king.region[0].on::<MAX_WORDS>(geometry).meets(king.region[1].on(geometry));
        let is_usual_board = geometry.squares().count() == geometry.area() && king.region == [Region::EVERYWHERE; 2];
        let stalemate_draws = ending.stalemate == Verdict::Draw;
        if laws.extinction.on_dying_out().is_some()
            || (ending.repetitions > 0 && ending.repetition != Verdict::Draw)
            || (kings_meet && !is_usual_king && (!stalemate_draws || laws.counts_checks))
        {
            return None;
        }
        let minors_are_harmless = is_usual_king
            && is_usual_board
            && stalemate_draws
            && !laws.counts_checks
            && !laws.flying_general
            && !laws.extinction.pseudo_royal;
        let sorted = |wanted: Nature| {
            Color::BOTH.map(|color| {
                let kinds = rules.kinds().map(|(kind, _)| kind);
                kinds
                    .filter(|&kind| Self::force(rules, geometry, color, kind, minors_are_harmless) == Some(wanted))
                    .collect()
            })
        };
        Some(Self {
            decisive: sorted(Nature::Major),
            minor: sorted(Nature::Minor),
            colour_bound: sorted(Nature::ColourBound),
        })
    }

    /// What a piece adds to its side's chances. A king adds nothing, nor does a piece that never gets near the other.
    fn force(
        rules: &Ruleset,
        geometry: &Geometry,
        color: Color,
        kind: PieceKind,
        minors_are_harmless: bool,
    ) -> Option<Nature> {
        let piece = rules.piece(kind);
        let their_court = rules.piece(rules.king()?).region[(!color).index()].on::<MAX_WORDS>(geometry);
        let has_goal =
            !rules.laws.sides[color.index()].flag_region.is_empty() && rules.plays(color, kind, Role::FlagBearer);
        let promotions: Vec<_> = rules.promotions(color, kind).map(|new| rules.piece(new)).collect();
        let stays_minor = promotions
            .iter()
            .all(|new| matches!(new.nature, Nature::Minor | Nature::ColourBound) && new.promotes_to.is_none());
        match piece.nature {
            _ if has_goal || !stays_minor => Some(Nature::Major),
            Nature::King => None,
            _ if promotions.is_empty() && !their_court.meets(piece.region[color.index()].on(geometry)) => None,
            _ if !minors_are_harmless => Some(Nature::Major),
            Nature::Pawn => Some(Nature::Minor),
            Nature::ColourBound if !promotions.is_empty() => Some(Nature::Minor),
            nature => Some(nature),
        }
    }
}
