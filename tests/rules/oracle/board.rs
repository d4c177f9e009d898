//! A position as a grid of FEN letters.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// A file and a rank from 0, or a difference of two such.
pub type Square = (i32, i32);

pub const EMPTY: char = '.';
pub const HOLE: char = '*';

pub fn plus(a: Square, b: Square) -> Square {
    (a.0 + b.0, a.1 + b.1)
}

pub fn name((file, rank): Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

/// The result in which this side wins.
pub fn win_for(white: bool) -> &'static str {
    if white { "1-0" } else { "0-1" }
}

/// The letter of a kind of piece for one side.
pub fn letter(kind: char, white: bool) -> char {
    if white { kind.to_ascii_uppercase() } else { kind.to_ascii_lowercase() }
}

/// All that a FEN holds.
#[derive(Clone)]
pub struct Board {
    pub files: i32,
    pub ranks: i32,
    cells: Vec<char>,
    /// Whether the side in capitals is to move.
    pub white: bool,
    pub rights: String,
    pub en_passant: Option<Square>,
    pub clock: u32,
    number: u32,
    /// A result that the last move brought, and that no FEN can show.
    pub verdict: Option<&'static str>,
}

impl Board {
    /// The board of a FEN's first field, with White to move.
    pub fn new(placement: &str, rights: &str) -> Self {
        let mut cells = Vec::new();
        for rank in placement.rsplit('/') {
            for part in rank.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
                let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
                cells.extend(vec![EMPTY; part[..part.len() - rest.len()].parse().unwrap_or(0)]);
                cells.extend(rest.chars());
            }
        }
        let ranks = placement.split('/').count() as i32;
        let (files, rights) = (cells.len() as i32 / ranks, rights.to_owned());
        Self { files, ranks, cells, white: true, rights, en_passant: None, clock: 0, number: 1, verdict: None }
    }

    pub fn fen(&self) -> String {
        let rank_text = |rank: &[char]| -> String {
            let runs = rank.chunk_by(|&a, &b| a == EMPTY && b == EMPTY);
            runs.map(|run| if run[0] == EMPTY { run.len().to_string() } else { run[0].to_string() }).collect()
        };
        let placement = self.cells.chunks(self.files as usize).rev().map(rank_text).collect::<Vec<_>>().join("/");
        let side = if self.white { 'w' } else { 'b' };
        let mut rights: Vec<_> = self.rights.chars().collect();
        rights.sort_unstable();
        let rights = if rights.is_empty() { "-".to_owned() } else { String::from_iter(rights) };
        let en_passant = self.en_passant.map_or("-".to_owned(), name);
        format!("{placement} {side} {rights} {en_passant} {} {}", self.clock, self.number)
    }

    /// What stands on a square. All beyond the edge is a hole.
    pub fn at(&self, (file, rank): Square) -> char {
        let inside = (0..self.files).contains(&file) && (0..self.ranks).contains(&rank);
        if inside { self.cells[(rank * self.files + file) as usize] } else { HOLE }
    }

    /// What stands on a square, in capitals.
    pub fn kind(&self, square: Square) -> char {
        self.at(square).to_ascii_uppercase()
    }

    pub fn set(&mut self, (file, rank): Square, cell: char) {
        self.cells[(rank * self.files + file) as usize] = cell;
    }

    pub fn is_empty(&self, square: Square) -> bool {
        self.at(square) == EMPTY
    }

    pub fn belongs(&self, square: Square, white: bool) -> bool {
        self.at(square).is_ascii_alphabetic() && self.at(square).is_ascii_uppercase() == white
    }

    pub fn is_enemy(&self, square: Square) -> bool {
        self.belongs(square, !self.white)
    }

    /// The whole rectangle, holes included.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.ranks).flat_map(|rank| (0..self.files).map(move |file| (file, rank)))
    }

    pub fn army(&self, white: bool) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self.belongs(square, white))
    }

    /// How many pieces a side has of any of `kinds`.
    pub fn count(&self, kinds: &str, white: bool) -> usize {
        self.army(white).filter(|&square| kinds.contains(self.kind(square))).count()
    }

    pub fn find(&self, kind: char, white: bool) -> Option<Square> {
        self.army(white).find(|&square| self.kind(square) == kind)
    }

    /// 1 if the side walks up the board, else -1.
    pub fn forward(white: bool) -> i32 {
        if white { 1 } else { -1 }
    }

    /// A rank as a side counts it from its own edge.
    pub fn own_rank(&self, rank: i32, white: bool) -> i32 {
        if white { rank } else { self.ranks - 1 - rank }
    }

    pub fn has_right(&self, right: char) -> bool {
        self.rights.contains(letter(right, self.white))
    }

    pub fn drop_right(&mut self, right: char, white: bool) {
        self.rights.retain(|held| held != letter(right, white));
    }

    /// The board without a right that belongs to the piece of the same letter, for each side that lacks the piece.
    pub fn without_orphaned(mut self, right: char) -> Self {
        for white in [true, false] {
            if self.find(right, white).is_none() {
                self.drop_right(right, white);
            }
        }
        self
    }

    /// The other side's turn, after a piece has gone from one square to another, or has stayed where it is.
    pub fn moved(&self, from: Square, to: Square) -> Self {
        let clock = if self.is_enemy(to) { 0 } else { self.clock + 1 };
        let number = self.number + u32::from(!self.white);
        let mut next = Self { white: !self.white, en_passant: None, clock, number, ..self.clone() };
        next.set(from, EMPTY);
        next.set(to, self.at(from));
        next
    }

    /// The same shape with no piece, and with the side to move, the counter and some of its rights drawn by lot.
    pub fn cleared(mut self, rng: &mut ChaCha8Rng) -> Self {
        self.cells.iter_mut().filter(|cell| **cell != HOLE).for_each(|cell| *cell = EMPTY);
        self.rights.retain(|_| rng.random_bool(0.7));
        Self { white: rng.random(), clock: *[0, 0, 8, 98].choose(rng).unwrap(), ..self }
    }

    /// Puts each of `pieces` on an empty square while there is one. Half of the time they huddle round one spot,
    /// where they block, pin and threaten each other far more often.
    pub fn strew(&mut self, pieces: impl IntoIterator<Item = char>, rng: &mut ChaCha8Rng) {
        let centre = (rng.random_range(0..self.files), rng.random_range(0..self.ranks));
        let spread = *[3, 100].choose(rng).unwrap();
        let mut free: Vec<_> = self.squares().filter(|&square| self.is_empty(square)).collect();
        free.sort_by_cached_key(|(file, rank)| {
            10 * (file - centre.0).abs().max((rank - centre.1).abs()) + rng.random_range(0..10 * spread)
        });
        free.into_iter().zip(pieces).for_each(|(square, piece)| self.set(square, piece));
    }
}

/// The `rulers`, and `crowd` pieces from a few of `kinds`, so that some boards are full of one kind.
pub fn draw_pieces(rulers: &str, kinds: &str, crowd: usize, rng: &mut ChaCha8Rng) -> Vec<char> {
    let kinds: Vec<_> = kinds.chars().collect();
    let chosen: Vec<_> = (0..rng.random_range(1..12)).map(|_| *kinds.choose(rng).unwrap()).collect();
    let share_of_white = *[0.5, 0.5, 0.1, 0.9].choose(rng).unwrap();
    let mut pieces: Vec<_> =
        (0..crowd).map(|_| letter(*chosen.choose(rng).unwrap(), rng.random_bool(share_of_white))).collect();
    for ruler in rulers.chars() {
        pieces.insert(rng.random_range(0..=pieces.len().min(30)), ruler);
    }
    pieces
}
