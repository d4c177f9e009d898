//! Follows routes square by square. It serves the moves that no table holds: hops, bends and captures on the way.

use super::Occupancy;
use crate::board::{Bitboard, Color, Geometry, Square, Step};
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::ruleset::{Blockers, Hop, Leg, squares_passed};

/// What one piece finds along its routes.
pub struct Walker<'a, const W: usize> {
    geometry: &'a Geometry,
    occupancy: Occupancy<W>,
    color: Color,
    from: Square,
    /// The squares on which the piece may end a move.
    region: Bitboard<W>,
    aim: Option<(Square, Step)>,
    /// Where the moves end that capture nothing on the way. The origin is among them if the piece can return to it.
    pub landings: Bitboard<W>,
    /// The victim and the destination of each other move, once for each path.
    pub side_captures: PooledVec<(Square, Square)>,
    /// Every square whose content mattered.
    pub seen: Bitboard<W>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    Enemy,
    /// An own piece, or a hole.
    Obstacle,
}

/// How far a move has come.
#[derive(Clone, Copy)]
struct Cursor {
    /// Counted from a1.
    at: Step,
    last_length: u8,
    victim: Option<Square>,
}

impl<'a, const W: usize> Walker<'a, W> {
    pub fn new(
        geometry: &'a Geometry,
        occupancy: Occupancy<W>,
        color: Color,
        from: Square,
        region: Bitboard<W>,
    ) -> Self {
        let (landings, seen) = (Bitboard::EMPTY, Bitboard::EMPTY);
        Self { geometry, occupancy, color, from, region, aim: None, landings, side_captures: PooledVec::new(), seen }
    }

    /// Leaves out the last legs that cannot capture on `target`.
    pub fn aimed_at(self, target: Square) -> Self {
        Self { aim: Some((target, self.point(target))), ..self }
    }

    pub fn along<'l>(mut self, first_legs: impl Iterator<Item = &'l Leg>) -> Self {
        let start = Cursor { at: self.point(self.from), last_length: 1, victim: None };
        first_legs.for_each(|leg| self.follow(leg, start));
        self
    }

    pub fn captures(&self, enemy: Square) -> bool {
        self.landings.contains(enemy) || self.side_captures.iter().any(|&(victim, to)| victim == enemy || to == enemy)
    }

    #[inline(always)]
    fn follow(&mut self, leg: &Leg, start: Cursor) {
        let step = leg.step.times(self.color.sign());
        if !(leg.is_last() && self.misses_aim(start, step)) {
            self.step_along(leg, start, step);
        }
    }

    fn step_along(&mut self, leg: &Leg, start: Cursor, step: Step) {
        let (fewest, most) = leg.length.bounds(start.last_length);
        let mut awaits_screen = leg.hop != Hop::Never;
        for count in leg.skips + 1..=most {
            let at = start.at + step.times(count.into());
            let Some(square) = self.square(at) else { break };
            if !self.is_unblocked(leg.blockers, Cursor { at: at + step.times(-1), ..start }, step) {
                break;
            }
            let content = self.look(square, start.victim);
            if awaits_screen {
                awaits_screen = content == Content::Empty;
                continue;
            }
            if count >= fewest {
                let last_length = leg.length.remembered(start.last_length, count);
                self.end_leg(leg, square, content, Cursor { at, last_length, ..start });
            }
            if content != Content::Empty || leg.hop == Hop::Grasshopper {
                break;
            }
        }
    }

    fn end_leg(&mut self, leg: &Leg, square: Square, content: Content, cursor: Cursor) {
        let rests = if content == Content::Empty { leg.ends.on_empty } else { leg.ends.on_piece };
        let captures = content == Content::Enemy && leg.ends.by_capture;
        if leg.is_last() && (rests || captures) && self.region.contains(square) {
            match cursor.victim {
                Some(victim) if victim != square => self.side_captures.push((victim, square)),
                _ => self.landings = self.landings.with(square),
            }
        }
        for next in &leg.next {
            if rests {
                self.follow(next, cursor);
            }
            if captures {
                self.follow(next, Cursor { victim: Some(square), ..cursor });
            }
        }
    }

    fn misses_aim(&self, start: Cursor, step: Step) -> bool {
        self.aim.is_some_and(|(target, point)| {
            let way = point + start.at.times(-1);
            let in_line = way.files * step.ranks == way.ranks * step.files;
            let ahead = way.files * step.files + way.ranks * step.ranks > 0;
            !(in_line && ahead) && start.victim != Some(target)
        })
    }

    fn is_unblocked(&mut self, blockers: Blockers, start: Cursor, step: Step) -> bool {
        blockers == Blockers::Ignored || {
            let all_empty = squares_passed(step).all(|blocker| {
                self.square(start.at + blocker).is_some_and(|square| self.look(square, start.victim) == Content::Empty)
            });
            all_empty == (blockers == Blockers::AllEmpty)
        }
    }

    fn look(&mut self, square: Square, victim: Option<Square>) -> Content {
        self.seen = self.seen.with(square);
        if square == self.from || Some(square) == victim {
            Content::Empty
        } else if self.occupancy.theirs.contains(square) {
            Content::Enemy
        } else if self.occupancy.ours.contains(square) || !self.geometry.exists(square) {
            Content::Obstacle
        } else {
            Content::Empty
        }
    }

    fn point(&self, square: Square) -> Step {
        self.geometry.step_between(Square::new(0), square)
    }

    /// The square or hole at a point, if that is within the rectangle.
    fn square(&self, point: Step) -> Option<Square> {
        let (file, rank) = (usize::try_from(point.files).ok()?, usize::try_from(point.ranks).ok()?);
        (file < self.geometry.files() && rank < self.geometry.ranks()).then(|| self.geometry.square(file, rank))
    }
}
