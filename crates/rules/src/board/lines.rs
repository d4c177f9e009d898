//! Sliding moves on a board of any size, at a cost in proportion to its words.

use super::{Bitboard, Geometry, Square, SquareMap, Step};

/// The rank, the file and the two diagonals, each in the direction of rising squares.
const DIRECTIONS: [Step; 4] = [Step::new(1, 0), Step::new(0, 1), Step::new(1, 1), Step::new(-1, 1)];

/// The four lines through each square, as far as an edge or a hole.
pub struct Lines<const W: usize>(SquareMap<[LineMask<W>; 4], W>);

#[derive(Clone, Copy, Default)]
struct LineMask<const W: usize> {
    below: Bitboard<W>,
    above: Bitboard<W>,
}

impl<const W: usize> Lines<W> {
    pub fn new(geometry: &Geometry) -> Self {
        let line = |from, step: Step| LineMask {
            below: geometry.ray(from, step.times(-1)).collect(),
            above: geometry.ray(from, step).collect(),
        };
        Self(SquareMap::new(geometry, |from| DIRECTIONS.map(|step| line(from, step))))
    }

    /// The number of the line that a step keeps to, if any.
    pub fn along(step: Step) -> Option<usize> {
        DIRECTIONS.iter().position(|line| line.files * step.ranks == line.ranks * step.files)
    }

    /// The squares of one line as far as the first piece either way, that piece included.
    #[inline(always)]
    pub fn slide(&self, line: usize, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let LineMask { below, above } = self.0[from][line];
        Bitboard::obstruction_difference(below, above, occupied)
    }

    #[inline(always)]
    pub fn along_rank(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.slide(0, from, occupied)
    }

    /// Whether an edge or a hole is beside the square.
    #[inline(always)]
    pub fn ends_rank(&self, square: Square) -> bool {
        self.0[square][0].below.is_empty() || self.0[square][0].above.is_empty()
    }

    #[inline(always)]
    pub fn rook(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.slide(0, from, occupied) | self.slide(1, from, occupied)
    }

    #[inline(always)]
    pub fn bishop(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.slide(2, from, occupied) | self.slide(3, from, occupied)
    }

    /// The squares strictly between two on one line; none for two that share no line.
    #[inline(always)]
    pub fn between(&self, a: Square, b: Square) -> Bitboard<W> {
        let (low, high) = (&self.0[a.min(b)], &self.0[a.max(b)]);
        low[0].above & high[0].below
            | low[1].above & high[1].below
            | low[2].above & high[2].below
            | low[3].above & high[3].below
    }

    /// The ray that leaves `from` and passes through `via`.
    #[inline(never)]
    pub fn ray_through(&self, from: Square, via: Square) -> Bitboard<W> {
        let mut rays = self.0[from].iter().map(|line| if via > from { line.above } else { line.below });
        rays.find(|ray| ray.contains(via)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn agrees_with_walking<const W: usize>(files: usize, ranks: usize) {
        let geometry = Geometry::rectangle(files, ranks).with_hole(Square::new(files + 2));
        let (lines, mut rng) = (Lines::<W>::new(&geometry), ChaCha8Rng::seed_from_u64(W as u64));
        for from in geometry.squares() {
            let occupied: Bitboard<W> = geometry.squares().filter(|_| rng.random_bool(0.15)).collect();
            for (line, step) in DIRECTIONS.into_iter().enumerate() {
                let rays = [step, step.times(-1)].map(|step| geometry.ray(from, step));
                let open = rays.into_iter().flatten().filter(|&to| !lines.between(from, to).intersects(occupied));
                assert_eq!(lines.slide(line, from, occupied), open.collect());
            }
        }
    }

    #[test]
    fn every_width_slides_as_far_as_nothing_is_between() {
        agrees_with_walking::<1>(8, 8);
        agrees_with_walking::<2>(12, 10);
        agrees_with_walking::<4>(16, 16);
        agrees_with_walking::<11>(26, 26);
    }
}
