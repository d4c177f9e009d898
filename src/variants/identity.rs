//! Telling the rules of one game from those of another, for the files that belong to them.
//!
//! The identity is a hash of what the rules do: the board, the pieces, and every legal move and ending of some games
//! played by lot. It owes nothing to names or to how moves are written in a section. The order of the kinds of piece is
//! part of it, as files know a kind by its number.

use crate::board::hashing::mix;
use crate::games::{Position, Record};
use crate::storage::{Label, RulesId};

/// Stored files depend on these two and on the hashes below, so they never change.
const GAMES: u64 = 24;
const PLIES: u64 = 400;

/// The label of the game that has this start.
pub fn label(start: &Position) -> Label {
    let game = start.description();
    let board = game.geometry.squares().map(|square| square.index() as u64).chain([game.geometry.files() as u64]);
    let symbols = game.pieces.iter().flat_map(|piece| piece.symbol.bytes()).map(u64::from);
    let games = (0..GAMES).map(|number| game_by_lot(start, number));
    let rules = RulesId(board.chain(symbols).chain(games).fold(0, |sum, part| mix(sum ^ part)));
    Label { name: game.name.clone(), rules }
}

fn game_by_lot(start: &Position, number: u64) -> u64 {
    let (mut record, mut sum) = (Record::new(start.clone()), number);
    for _ in 0..PLIES {
        if let Some(outcome) = record.outcome() {
            return mix(sum ^ outcome.winner.map_or(2, |winner| winner.index() as u64));
        }
        // Neither the sum nor the choice depends on the order of the moves.
        let moves = record.position().legal_moves();
        sum = mix(moves.iter().fold(sum, |sum, mv| sum.wrapping_add(mix(mv.signature()))));
        let chosen = moves.into_iter().min_by_key(|mv| mix(sum ^ mv.signature()));
        record.push(chosen.expect("a game that goes on has a legal move"));
    }
    sum
}
