//! The squares that the rules of [`Enclosing`] select.

use super::shifts::Shift;
use crate::board::{Bitboard, Color, Geometry, Square, leaps};
use crate::games::configured::ruleset::Enclosing;
use crate::games::configured::state::Board;

pub struct Enclosures<const W: usize> {
    /// The four orthogonal steps, and then the diagonal ones.
    steps: [Shift<W>; 8],
    all: Bitboard<W>,
}

impl<const W: usize> Enclosures<W> {
    pub fn new(geometry: &Geometry) -> Self {
        Self { steps: leaps::KING.map(|step| Shift::new(geometry, step)), all: geometry.all() }
    }

    /// Where a side may drop, among squares of which some may be occupied.
    pub fn drop_squares(&self, rule: Enclosing, board: &Board<W>, us: Color) -> Bitboard<W> {
        let (ours, theirs, empty) = (board.of_color(us), board.of_color(!us), self.all & !board.occupied());
        let in_any = |steps: &[Shift<W>], squares: &dyn Fn(Shift<W>) -> Bitboard<W>| {
            steps.iter().fold(Bitboard::EMPTY, |all, &step| all | squares(step))
        };
        let blocked = |step: Shift<W>| !step.reversed(self.all).apply(empty);
        match rule {
            Enclosing::Reversi => in_any(&self.steps, &|step| step.apply(step.fill(step.apply(ours) & theirs, theirs))),
            Enclosing::Ataxx | Enclosing::Quadwrangle => self.neighbours(ours),
            Enclosing::Snort => !in_any(&self.steps[..4], &|step| step.apply(theirs)),
            Enclosing::AnySide => {
                in_any(&self.steps[..4], &|step| step.fill(empty & !step.apply(self.all), empty) & blocked(step))
            }
            Enclosing::Top => blocked(self.steps[3]),
        }
    }

    /// The enemies that a piece flips which has just landed on `to`.
    pub fn flipped(&self, rule: Enclosing, board: &Board<W>, us: Color, to: Square, was_dropped: bool) -> Bitboard<W> {
        let (ours, theirs, lander) = (board.of_color(us), board.of_color(!us), Bitboard::of(to));
        if rule != Enclosing::Reversi {
            let neighbours = self.neighbours(lander);
            return (neighbours & theirs)
                .only_if(rule != Enclosing::Quadwrangle || !was_dropped || neighbours.intersects(ours));
        }
        let enclosed = |step: &Shift<W>| {
            let line = step.fill(step.apply(lander) & theirs, theirs);
            line.only_if(step.apply(line).intersects(ours))
        };
        self.steps.iter().map(enclosed).fold(Bitboard::EMPTY, |all, line| all | line)
    }

    fn neighbours(&self, squares: Bitboard<W>) -> Bitboard<W> {
        self.steps.iter().fold(Bitboard::EMPTY, |all, step| all | step.apply(squares))
    }
}
