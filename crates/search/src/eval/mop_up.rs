//! Mop-up evaluation: how near a lone king is to where it can be mated.

use khanjar_rules::board::{Bitboard, Geometry, Square, SquareMap};

use super::SquareInfo;

/// Where the mate needs a corner: for each step towards it, and for each by which the kings are nearer.
const CORNER_WEIGHT: i32 = 14;
const ESCORT_WEIGHT: i32 = 4;

pub struct MopUp<const W: usize> {
    squares: SquareMap<SquareInfo, W>,
    /// By how many orthogonal steps a square is nearer to a dark corner than the furthest one is, and to a light one.
    near_corner: [SquareMap<i8, W>; 2],
    /// The dark squares and the light ones, if some corner has that colour.
    with_corner: [Bitboard<W>; 2],
    files: i32,
}

impl<const W: usize> MopUp<W> {
    pub fn new(geometry: &Geometry) -> Self {
        let corners =
            [0, geometry.files() - 1].map(|file| [0, geometry.ranks() - 1].map(|rank| geometry.square(file, rank)));
        let near_corner = |is_light: bool| {
            let distance = |square: Square| {
                let corners = corners.as_flattened().iter().filter(|&&corner| geometry.is_light(corner) == is_light);
                let steps = corners.map(|&corner| geometry.step_between(square, corner));
                steps.map(|step| step.files.abs() + step.ranks.abs()).min().unwrap_or(0)
            };
            let furthest = geometry.squares().map(distance).max().unwrap_or(0);
            SquareMap::new(geometry, |square| (furthest - distance(square)) as i8)
        };
        let with_corner = |is_light: bool| {
            let squares = if is_light { geometry.light_squares() } else { !geometry.light_squares() };
            squares.only_if(corners.as_flattened().iter().any(|&corner| geometry.is_light(corner) == is_light))
        };
        Self {
            squares: SquareInfo::table(geometry),
            near_corner: [false, true].map(near_corner),
            with_corner: [false, true].map(with_corner),
            files: geometry.files() as i32,
        }
    }

    /// Counts how far `lone` is driven from the centre, and how near `king` has come. A piece of `colour_bound` mates
    /// only in a corner of its colour. If the king has enough `helpers` to force it there, that takes the centre's
    /// place, since the way from a wrong corner lets it off the edge.
    #[inline(never)]
    pub fn count(&self, king: Square, lone: Square, colour_bound: Bitboard<W>, helpers: u32) -> i32 {
        let colours = (0..2).filter(|&colour| helpers >= 2 && colour_bound.intersects(self.with_corner[colour]));
        let nearness = self.files - self.squares[king].distance(self.squares[lone]);
        match colours.map(|colour| self.near_corner[colour][lone]).max() {
            Some(corner) => ESCORT_WEIGHT * nearness + CORNER_WEIGHT * i32::from(corner),
            None => nearness - 2 * i32::from(self.squares[lone].centre),
        }
    }
}
