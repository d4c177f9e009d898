//! The three steps of the Dwar and the Chief, taken by whole sets of squares at once.
//!
//! The squares within two steps of a piece lie fewer than 64 indices apart. So the board is folded into one word, in
//! which a step is a rotation, and only the ends are unfolded again.

use super::setup::{GEOMETRY, Squares};
use crate::board::{Square, Step};

const FILES: u32 = GEOMETRY.files() as u32;
/// Ends no further than this many indices from the origin fold onto no other end.
const UNAMBIGUOUS: usize = 30;

/// The steps from one square of an empty board.
#[derive(Default)]
pub struct ThreeSteps {
    /// The squares of the first two steps, and the folded squares of each.
    pub passed: Squares,
    first: u64,
    second: u64,
    /// The ends, but for the lowest few, which fold onto the highest.
    upper_ends: Squares,
    /// The ends, but for the highest few.
    lower_ends: Squares,
}

/// The folded squares next to a set. They may wrap round an edge.
struct Neighbours {
    /// Those one rank above a square of the set.
    above: u64,
    /// Those beside or below one.
    not_above: u64,
    /// Those next to two squares of the set or more.
    of_several: u64,
}

impl ThreeSteps {
    pub fn new(from: Square, steps: &[Step]) -> Self {
        let [first, second, third] = [1, 2, 3].map(|count| ends(from, steps, count, Squares::of(from)));
        Self {
            passed: first | second,
            first: first.folded(),
            second: second.folded(),
            upper_ends: third.filter(|end| end.index() + UNAMBIGUOUS >= from.index()).collect(),
            lower_ends: third.filter(|end| end.index() <= from.index() + UNAMBIGUOUS).collect(),
        }
    }

    /// Where three steps end on an empty board, or for a piece that jumps.
    #[inline(always)]
    pub fn ends(&self) -> Squares {
        self.upper_ends | self.lower_ends
    }

    #[inline(always)]
    pub fn orthogonally(&self, occupied: Squares) -> Squares {
        let (above, not_above) = self.third_steps(occupied, orthogonal_neighbours);
        self.upper_ends.unfold(above | not_above)
    }

    #[inline(always)]
    pub fn any_way(&self, occupied: Squares) -> Squares {
        let (above, not_above) = self.third_steps(occupied, all_neighbours);
        self.upper_ends.unfold(above) | self.lower_ends.unfold(not_above)
    }

    /// The one way to visit a square twice is to end where the first step did. That square is a true end only if
    /// some second square next to it can also be reached from another first one.
    #[inline(always)]
    fn third_steps(&self, occupied: Squares, neighbours: impl Fn(u64) -> Neighbours) -> (u64, u64) {
        let empty = (self.passed & !occupied).folded();
        let (first, open) = (self.first & empty, self.second & empty);
        let second = neighbours(first);
        let third = neighbours((second.above | second.not_above) & open);
        let sure = neighbours(second.of_several & open);
        let doubtful = first & !(sure.above | sure.not_above);
        (third.above & !doubtful, third.not_above & !doubtful)
    }
}

#[inline(always)]
fn orthogonal_neighbours(set: u64) -> Neighbours {
    let beside = set.rotate_left(1) | set.rotate_right(1);
    let [above, below] = [set.rotate_left(FILES), set.rotate_right(FILES)];
    // Opposite neighbours of the origin have only the origin between them, so those pairs need no counting.
    Neighbours { above, not_above: beside | below, of_several: beside & (above | below) }
}

#[inline(always)]
fn all_neighbours(set: u64) -> Neighbours {
    let [east, west] = [set.rotate_left(1), set.rotate_right(1)];
    let (beside, between) = (east | west, east & west);
    let (row, crowded_row) = (beside | set, between | (beside & set));
    let [above, below] = [row.rotate_left(FILES), row.rotate_right(FILES)];
    let from_one_row = between | crowded_row.rotate_left(FILES) | crowded_row.rotate_right(FILES);
    let from_two_rows = (beside & (above | below)) | (above & below);
    Neighbours { above, not_above: beside | below, of_several: from_one_row | from_two_rows }
}

/// Where `count` steps end that stay on the board and off the `visited` squares.
fn ends(from: Square, steps: &[Step], count: u32, visited: Squares) -> Squares {
    let next = GEOMETRY.leaps(from, steps) & !visited;
    if count == 1 {
        return next;
    }
    next.fold(Squares::EMPTY, |all, via| all | ends(via, steps, count - 1, visited.with(via)))
}
