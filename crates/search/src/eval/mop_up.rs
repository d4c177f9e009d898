//! Mop-up evaluation: how near a lone king is to where it can be mated.

use khanjar_rules::board::{Bitboard, Geometry, Square, SquareMap};

use super::SquareInfo;

/// It must outweigh the edge, or the king would be kept in a wrong corner.
const CORNER_WEIGHT: i32 = 6;

pub struct MopUp<const W: usize> {
    squares: SquareMap<SquareInfo, W>,
    /// By how many orthogonal steps a square is nearer to a dark corner than the furthest one is, and to a light one.
    near_corner: [SquareMap<i8, W>; 2],
    light: Bitboard<W>,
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
        Self {
            squares: SquareInfo::table(geometry),
            near_corner: [false, true].map(near_corner),
            light: geometry.light_squares(),
            files: geometry.files() as i32,
        }
    }

    /// Counts how far `lone` is driven from the centre, and how near `king` has come. A piece of `colour_bound` mates
    /// only in a corner of its colour, so that counts too if the king has enough `helpers` to force it there.
    #[inline(never)]
    pub fn count(&self, king: Square, lone: Square, colour_bound: Bitboard<W>, helpers: u32) -> i32 {
        let near = |corners: &SquareMap<i8, W>, colour: Bitboard<W>| {
            i32::from(corners[lone]) * i32::from(helpers >= 2 && colour_bound.intersects(colour))
        };
        let corner = near(&self.near_corner[0], !self.light).max(near(&self.near_corner[1], self.light));
        let (king, lone) = (self.squares[king], self.squares[lone]);
        self.files - king.distance(lone) - 2 * i32::from(lone.centre) + CORNER_WEIGHT * corner
    }
}
