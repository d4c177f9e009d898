//! The account of a game played for stakes: the owner of a piece pays its price to the taker.

use super::Record;
use crate::Description;
use crate::board::Color;

/// What each side has been paid. Stakes never change who wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stakes {
    winnings: [u64; 2],
}

impl Stakes {
    /// Whether any piece of a game has a price.
    pub fn apply_to(game: &Description) -> bool {
        game.pieces.iter().any(|piece| piece.price.is_some())
    }

    /// The account of the moves so far. A piece without a price is free.
    pub fn of(record: &Record) -> Self {
        let game = record.start().description();
        let mut winnings = [0; 2];
        for piece in record.captured() {
            winnings[(!piece.color()).index()] += u64::from(game.piece(piece.kind()).price.unwrap_or(0));
        }
        Self { winnings }
    }

    /// The prices of the pieces that a side has taken.
    pub fn won_by(self, side: Color) -> u64 {
        self.winnings[side.index()]
    }

    /// What a side has won less what it has paid.
    pub fn balance(self, side: Color) -> i64 {
        self.won_by(side) as i64 - self.won_by(!side) as i64
    }
}
