//! Telling the rules of one game from those of another, for the files that belong to them.
//!
//! The identity is a hash of what the rules do: the board, the pieces, and every legal move and ending of some games
//! played at random. It owes nothing to names or to how moves are written in a section. The order of the kinds of piece is
//! part of it, as files know a kind by its number.

use khanjar_rules::board::hashing::mix;
use khanjar_rules::{Position, Record, Variant};

use crate::storage::{GameIdentity, RulesId};

/// Stored files depend on these two and on the hashes below, so they never change.
const GAMES: u64 = 24;
const PLIES: u64 = 400;

/// The label of the game that has this start.
pub fn label(start: &Position) -> GameIdentity {
    let former_rules = as_first_released(start).as_ref().map(rules_id);
    GameIdentity { name: start.description().name.clone(), rules: rules_id(start), former_rules }
}

/// The start under the rules of the first release, where these have been corrected since.
fn as_first_released(start: &Position) -> Option<Position> {
    let mut rules = start.variant().ruleset().filter(|rules| rules.has_kingly_pseudo_royals())?.clone();
    rules.config.ignores_pseudo_royals = true;
    Variant::configured(start.description().clone(), rules).position(&start.setup()).ok()
}

fn rules_id(start: &Position) -> RulesId {
    let game = start.description();
    let board = game.geometry.squares().map(|square| square.index() as u64).chain([game.geometry.files() as u64]);
    let symbols = game.pieces.iter().flat_map(|piece| piece.symbol.bytes()).map(u64::from);
    let games = (0..GAMES).map(|number| random_game(start, number));
    RulesId(board.chain(symbols).chain(games).fold(0, |sum, part| mix(sum ^ part)))
}

fn random_game(start: &Position, number: u64) -> u64 {
    let (mut record, mut sum) = (Record::new(start.clone()), number);
    for _ in 0..PLIES {
        if let Some(outcome) = record.outcome_in_search() {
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

#[cfg(test)]
mod tests {
    use khanjar_rules::notation::fen;

    use super::*;
    use crate::variants::Catalogue;

    #[test]
    fn every_released_game_still_accepts_its_files() {
        let lines = include_str!("../../tests/data/version-1/identities.txt").lines().skip(1);
        for (name, released) in lines.map(|line| line.split_once(' ').unwrap()) {
            let label = label(&fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap());
            let released = RulesId(u64::from_str_radix(released, 16).unwrap());
            assert!(label.rules == released || label.former_rules == Some(released), "{name}");
        }
    }
}
