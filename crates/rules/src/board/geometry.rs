//! The shape of a board: a rectangle with holes.

use super::{Bitboard, Color, Square, Step};

/// The most files or ranks of any board: one file a letter.
pub const MAX_DIMENSION: usize = 26;
/// The words in a set of squares of the largest board.
pub const MAX_WORDS: usize = (MAX_DIMENSION * MAX_DIMENSION).div_ceil(64);

/// Which squares exist, and how they are numbered. Files and ranks count from 0.
///
/// Built-in games hold theirs in a constant, so that masks and shifts are settled at compile time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    files: u8,
    ranks: u8,
    holes: Bitboard<MAX_WORDS>,
}

impl Geometry {
    pub const fn rectangle(files: usize, ranks: usize) -> Self {
        assert!(files >= 1 && files <= MAX_DIMENSION && ranks >= 1 && ranks <= MAX_DIMENSION);
        Self { files: files as u8, ranks: ranks as u8, holes: Bitboard::EMPTY }
    }

    pub const fn with_hole(mut self, square: Square) -> Self {
        self.holes = self.holes.with(square);
        self
    }

    #[inline(always)]
    pub const fn files(&self) -> usize {
        self.files as usize
    }

    #[inline(always)]
    pub const fn ranks(&self) -> usize {
        self.ranks as usize
    }

    /// The number of squares in the rectangle, holes included.
    #[inline(always)]
    pub const fn area(&self) -> usize {
        self.files() * self.ranks()
    }

    #[inline(always)]
    pub const fn square(&self, file: usize, rank: usize) -> Square {
        Square::new(rank * self.files() + file)
    }

    #[inline(always)]
    pub const fn file_of(&self, square: Square) -> usize {
        square.index() % self.files()
    }

    #[inline(always)]
    pub const fn rank_of(&self, square: Square) -> usize {
        square.index() / self.files()
    }

    /// A rank as `color` counts it, from its own edge; applied twice it gives the rank back.
    #[inline(always)]
    pub const fn relative_rank(&self, color: Color, rank: usize) -> usize {
        match color {
            Color::White => rank,
            Color::Black => self.ranks() - 1 - rank,
        }
    }

    pub const fn exists(&self, square: Square) -> bool {
        square.index() < self.area() && !self.holes.contains(square)
    }

    /// Whether the square has the colour that a1 lacks.
    pub const fn is_light(&self, square: Square) -> bool {
        (self.file_of(square) + self.rank_of(square)) % 2 == 1
    }

    pub fn light_squares<const W: usize>(&self) -> Bitboard<W> {
        self.squares().filter(|&square| self.is_light(square)).collect()
    }

    /// Every square that exists, in rising order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(Square::new).filter(|&square| self.exists(square))
    }

    /// Where a leap lands, if that square exists.
    pub const fn offset(&self, from: Square, step: Step) -> Option<Square> {
        let file = self.file_of(from) as i32 + step.files;
        let rank = self.rank_of(from) as i32 + step.ranks;
        if file < 0 || file >= self.files as i32 || rank < 0 || rank >= self.ranks as i32 {
            return None;
        }
        let to = self.square(file as usize, rank as usize);
        if self.exists(to) { Some(to) } else { None }
    }

    /// The squares that repeating `step` visits, up to an edge or a hole.
    pub fn ray(&self, from: Square, step: Step) -> impl Iterator<Item = Square> {
        std::iter::successors(self.offset(from, step), move |&square| self.offset(square, step))
    }

    /// Every square that one of `steps` reaches.
    #[inline(never)]
    pub fn leaps<const W: usize>(&self, from: Square, steps: &[Step]) -> Bitboard<W> {
        steps.iter().filter_map(|&step| self.offset(from, step)).collect()
    }

    /// The displacement from one square to another.
    #[inline(always)]
    pub const fn step_between(&self, from: Square, to: Square) -> Step {
        Step::new(
            self.file_of(to) as i32 - self.file_of(from) as i32,
            self.rank_of(to) as i32 - self.rank_of(from) as i32,
        )
    }

    /// The number of king's steps between two squares.
    #[inline(always)]
    pub fn distance(&self, a: Square, b: Square) -> i32 {
        let step = self.step_between(a, b);
        step.files.abs().max(step.ranks.abs())
    }

    /// How far `step` moves a square's index.
    #[inline(always)]
    pub const fn shift_of(&self, step: Step) -> i32 {
        step.ranks * self.files as i32 + step.files
    }

    /// The squares on which `step` can land from another square. Masks the wrap of a shifted set.
    pub const fn landings<const W: usize>(&self, step: Step) -> Bitboard<W> {
        let (mut set, mut index) = (Bitboard::EMPTY, 0);
        while index < self.area() {
            let square = Square::new(index);
            if self.exists(square) && self.offset(square, step.times(-1)).is_some() {
                set = set.with(square);
            }
            index += 1;
        }
        set
    }

    /// The set of every square that exists.
    pub const fn all<const W: usize>(&self) -> Bitboard<W> {
        self.landings(Step::new(0, 0))
    }

    /// The squares of one rank.
    pub const fn rank<const W: usize>(&self, rank: usize) -> Bitboard<W> {
        let (mut set, mut file) = (Bitboard::EMPTY, 0);
        while file < self.files() {
            if self.exists(self.square(file, rank)) {
                set = set.with(self.square(file, rank));
            }
            file += 1;
        }
        set
    }

    /// The name of a square, such as `e4` or `j10`.
    pub fn name(&self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + self.file_of(square) as u8), self.rank_of(square) + 1)
    }

    /// Reads the name of a square off the front of `text`, and returns it with the rest. It may be a hole.
    pub fn split_square<'t>(&self, text: &'t str) -> Option<(Square, &'t str)> {
        let file = usize::from(text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a');
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank = text[1..=digits].parse::<usize>().ok()?.checked_sub(1)?;
        (file < self.files() && rank < self.ranks()).then(|| (self.square(file, rank), &text[1 + digits..]))
    }

    /// The square of this name, if it exists.
    pub fn parse_square(&self, text: &str) -> Option<Square> {
        self.split_square(text).and_then(|(square, rest)| (rest.is_empty() && self.exists(square)).then_some(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip_on_the_largest_board() {
        let board = Geometry::rectangle(26, 26);
        assert_eq!(board.name(Square::new(675)), "z26");
        assert!(board.squares().all(|square| board.parse_square(&board.name(square)) == Some(square)));
        for text in ["", "a", "a0", "a27", "A1", "é1", "aé", "a1x", "a99999999999999999999999"] {
            assert_eq!(board.parse_square(text), None, "{text}");
        }
    }

    #[test]
    fn a_hole_ends_a_ray_but_not_a_leap() {
        let board = Geometry::rectangle(5, 1).with_hole(Square::new(2));
        assert_eq!(board.ray(Square::new(0), Step::new(1, 0)).collect::<Vec<_>>(), [Square::new(1)]);
        assert_eq!(board.offset(Square::new(1), Step::new(2, 0)), Some(Square::new(3)));
        assert_eq!(board.all::<1>().len(), 4);
    }
}
