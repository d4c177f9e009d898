//! Nearly empty positions, on which a game's own generator shows what one piece can do.

use std::cell::OnceCell;

use khanjar_rules::board::{Bitboard, Color, MAX_WORDS, Piece, PieceKind, Square};
use khanjar_rules::{Description, GenType, Move, Setup, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// No position is valid without rulers, and wherever they stand they hinder some move. So many arrangements are tried.
const ARRANGEMENTS: usize = 64;

/// One piece, which is to move, and the pieces that it is tried against.
pub struct BareBoard<'a> {
    variant: &'a Variant,
    mover: (Square, Piece),
    rights: &'a str,
    squares: Vec<Square>,
    /// The squares on a rank, file or diagonal with the mover.
    in_line: Bitboard<MAX_WORDS>,
    /// For each arrangement that has been tried, the squares in a random order.
    shuffles: [OnceCell<Vec<Square>>; ARRANGEMENTS],
}

impl<'a> BareBoard<'a> {
    pub fn new(variant: &'a Variant, mover: (Square, Piece), rights: &'a str) -> Self {
        let geometry = &variant.description().geometry;
        let is_in_line = |&square: &Square| {
            let step = geometry.step_between(mover.0, square);
            step.files == 0 || step.ranks == 0 || step.files.abs() == step.ranks.abs()
        };
        let (squares, in_line) = (geometry.squares().collect(), geometry.squares().filter(is_in_line).collect());
        Self { variant, mover, rights, squares, in_line, shuffles: [const { OnceCell::new() }; ARRANGEMENTS] }
    }

    /// Whatever the piece can do among `others` in some arrangement of the rulers. Moves come many times over.
    pub fn moves_among(&self, others: &[(Square, Piece)]) -> impl Iterator<Item = Move> {
        (0..ARRANGEMENTS).flat_map(move |number| self.moves_in(number, others))
    }

    /// Whatever the piece can do to some kind of enemy on one square.
    pub fn attacks_on(&self, target: Square) -> impl Iterator<Item = Move> {
        // The kinds shift against the cycle of `extras`, so that each kind meets each sort of arrangement.
        let moves = (0..ARRANGEMENTS)
            .flat_map(move |number| self.moves_in(number, &[(target, self.enemy(number + number / 8))]));
        moves.filter(move |mv| mv.to() == target || mv.victim() == Some(target))
    }

    fn game(&self) -> &Description {
        self.variant.description()
    }

    fn side(&self) -> Color {
        self.mover.1.color()
    }

    fn enemy(&self, number: usize) -> Piece {
        Piece::new(!self.side(), PieceKind::new(number % self.game().pieces.len()))
    }

    fn moves_in(&self, arrangement: usize, others: &[(Square, Piece)]) -> Vec<Move> {
        let given = [&[self.mover], others].concat();
        let mut extras = self.extras(arrangement);
        for (_, piece) in &given {
            if let Some(index) = extras.iter().position(|extra| extra == piece) {
                extras.remove(index);
            }
        }
        let free = self.seats(arrangement).filter(|&seat| given.iter().all(|&(at, _)| at != seat));
        let pieces = given.iter().copied().chain(free.zip(extras)).collect();

        let setup = Setup { pieces, rights: self.rights.to_owned(), ..Setup::empty(self.side()) };
        let mut moves = self
            .variant
            .position(&setup)
            .map(|position| position.moves(GenType::From(self.mover.0)))
            .unwrap_or_default();
        if let Some(config) = self.variant.ruleset().map(|rules| &rules.config) {
            // In sittuyin a lone pawn may promote anywhere, with a move that is not a pawn's.
            moves.retain(|mv| !config.sittuyin_promotion || mv.promotion().is_none());
            // An atomic king captures only in the arrangements that give its side a king to spare.
            if config.blast && config.extinction.pseudo_royal && self.game().piece(self.mover.1.kind()).royal {
                moves.retain(|mv| others.iter().all(|&(at, _)| at != mv.to()));
            }
        }
        moves
    }

    /// The squares in the order in which they are filled. Those in line come last: there a piece would be a hurdle.
    fn seats(&self, arrangement: usize) -> impl Iterator<Item = Square> {
        let shuffled = self.shuffles[arrangement].get_or_init(|| {
            let mut squares = self.squares.clone();
            squares.shuffle(&mut ChaCha8Rng::seed_from_u64(arrangement as u64));
            squares
        });
        let aside = shuffled.iter().filter(|&&square| !self.in_line.contains(square));
        aside.chain(shuffled.iter().filter(|&&square| self.in_line.contains(square))).copied()
    }

    /// One of each ruler, mostly. The other arrangements suit games that end unless there are more pieces, or in which
    /// a side has no ruler.
    fn extras(&self, arrangement: usize) -> Vec<Piece> {
        let game = self.game();
        let army = |color| game.kinds().map(move |kind| Piece::new(color, kind));
        let rulers = |color| army(color).filter(|piece| game.piece(piece.kind()).royal).collect::<Vec<_>>();
        let (ours, theirs) = (rulers(self.side()), rulers(!self.side()));
        match arrangement % 8 {
            0 => theirs,
            1 => [ours, vec![self.enemy(arrangement / 8)]].concat(),
            2 => [ours, theirs].concat().repeat(3),
            3 => Color::BOTH.into_iter().flat_map(army).collect(),
            4 | 5 => {
                let servants = Color::BOTH.map(|color| Piece::new(color, self.enemy(arrangement / 4).kind()));
                [ours, theirs, servants.to_vec()].concat()
            }
            _ => [ours, theirs].concat(),
        }
    }
}
