//! The move lists of all the nodes of the current line.

use std::ops::{Deref, DerefMut};

use khanjar_rules::board::{Bitboard, Square};
use khanjar_rules::{GenType, Move, MoveSink, Rules};

use crate::cpu::Cpu;
use crate::multiversion;
use crate::resources::{ResourceError, try_with_capacity};

/// A destination that no move has. It marks an entry whose other bits are an index into the wide moves.
const WIDE: i64 = (1 << Square::BITS) - 1;

/// A move with its score in the bits above it, so that the best is simply the greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScoredMove(pub i64);

impl ScoredMove {
    pub const MOVE_MASK: i64 = (1 << Move::BITS) - 1;
    pub const HIGHEST: i32 = (1 << (63 - Move::BITS)) - 1;

    /// Gives a score to an entry that has none yet.
    #[inline(always)]
    pub fn with_score(self, score: i32) -> Self {
        Self(i64::from(score) << Move::BITS | self.0)
    }

    /// Adds to its score, up to the highest.
    #[inline(always)]
    pub fn raised_by(self, bonus: i32) -> Self {
        let score = (self.0 >> Move::BITS) as i32;
        Self(self.0 & Self::MOVE_MASK).with_score((score + bonus).min(Self::HIGHEST))
    }
}

/// The [wide](Move::is_wide) moves, which leave no room for a score. Each is with the start of the list that holds it.
#[derive(Default)]
pub struct WideMoves(Vec<(Move, usize)>);

impl WideMoves {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Makes the `entries` for some moves of the list that starts at `owner`.
    #[inline(never)]
    fn list(&mut self, moves: &[Move], owner: usize, entries: &mut [ScoredMove]) {
        for (entry, &mv) in entries.iter_mut().zip(moves) {
            if mv.is_wide() {
                *entry = ScoredMove((self.0.len() as i64) << Square::BITS | WIDE);
                self.0.push((mv, owner));
            } else {
                *entry = ScoredMove(mv.bits() as i64);
            }
        }
    }

    /// The move of an entry of the stack.
    #[inline(always)]
    pub fn move_of<G: Rules>(&self, entry: ScoredMove) -> Move {
        if G::HAS_WIDE_MOVES && entry.0 & WIDE == WIDE {
            self.0[((entry.0 & ScoredMove::MOVE_MASK) >> Square::BITS) as usize].0
        } else {
            Move::from_bits(entry.0 as u64)
        }
    }
}

/// A list whose spare room holds values too, so that a generator can fill it as a slice.
#[derive(Default)]
pub struct Entries {
    room: Vec<ScoredMove>,
    length: usize,
}

impl Entries {
    /// Unlike the slice's, it needs no bounds check.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    #[cold]
    fn make_room(&mut self, length: usize) {
        self.room.resize(2 * length, ScoredMove(0));
    }
}

impl Deref for Entries {
    type Target = [ScoredMove];

    #[inline(always)]
    fn deref(&self) -> &[ScoredMove] {
        &self.room[..self.length]
    }
}

impl DerefMut for Entries {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [ScoredMove] {
        &mut self.room[..self.length]
    }
}

/// The waiting moves of every position on the current line. It outlives a search, so a search seldom allocates.
#[derive(Default)]
pub struct MoveStack {
    pub entries: Entries,
    pub wide: WideMoves,
}

impl MoveStack {
    pub fn with_capacity(moves: usize) -> Result<Self, ResourceError> {
        let mut room = try_with_capacity(moves)?;
        room.resize(moves, ScoredMove(0));
        Ok(Self { entries: Entries { room, length: 0 }, ..Self::default() })
    }

    /// Pushes the moves of a position, and returns where they start. Perft and search share this one compiled generator.
    #[inline(always)]
    pub fn generate<G: Rules>(&mut self, cpu: Cpu, game: &G, state: &G::State, gen_type: GenType) -> usize {
        let start = self.entries.length;
        loop {
            let Self { entries, wide } = self;
            let end = multiversion!(cpu, move || {
                if G::HAS_WIDE_MOVES {
                    // Lists that started here or further up are gone.
                    wide.0.truncate(wide.0.partition_point(|&(_, owner)| owner < start));
                }
                let mut writer = Writer { room: &mut entries.room, start, end: start, wide };
                game.generate(state, gen_type, &mut writer);
                writer.end
            });
            if end <= self.entries.room.len() {
                self.entries.length = end;
                return start;
            }
            self.entries.make_room(end);
        }
    }

    /// The moves from `start` on.
    #[inline(always)]
    pub fn moves_from<G: Rules>(&self, start: usize) -> impl Iterator<Item = Move> {
        self.entries[start..].iter().map(
            #[inline(always)]
            |&entry| self.wide.move_of::<G>(entry),
        )
    }
}

/// Lists the moves that there is room for, and counts all. A list that could grow would be a call in every loop of the
/// generator, which costs it its registers.
struct Writer<'a> {
    room: &'a mut [ScoredMove],
    start: usize,
    end: usize,
    wide: &'a mut WideMoves,
}

impl MoveSink for Writer<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        if let Some(entry) = self.room.get_mut(self.end) {
            *entry = ScoredMove(mv.bits() as i64);
        }
        self.end += 1;
    }

    #[inline(always)]
    fn push_each<const W: usize>(&mut self, squares: Bitboard<W>, make: impl Fn(Square) -> Move) {
        if W == 2 {
            squares.visit(
                #[inline(always)]
                |square| self.push(make(square)),
            );
        } else {
            for square in squares {
                self.push(make(square));
            }
        }
    }

    #[inline(always)]
    fn push_all(&mut self, moves: &[Move]) {
        if let Some(entries) = self.room.get_mut(self.end..self.end + moves.len()) {
            self.wide.list(moves, self.start, entries);
        }
        self.end += moves.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bonus_never_wraps_a_score_or_changes_the_move() {
        let scored = |score| ScoredMove(ScoredMove::MOVE_MASK).with_score(score);
        assert_eq!(scored(-70_000).raised_by(65_000).0, scored(-5_000).0);
        assert_eq!(scored(77_000).raised_by(65_000).0, scored(ScoredMove::HIGHEST).0);
    }
}
