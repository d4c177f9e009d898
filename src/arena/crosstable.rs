//! The games of any number of players, sorted into the matches between each two.

use std::collections::BTreeMap;

use khanjar_rules::notation::pgn::{RESULTS, Tags};
use thiserror::Error;

use super::scoresheet::Round;
use super::standings::{GameResults, Standings};

/// Ratings take time with the cube of this.
pub const MAX_PLAYERS: usize = 200;

/// Why a game cannot be scored with the others.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GameMismatch {
    #[error("the game does not name two different players")]
    Nameless,
    #[error("there may be at most {MAX_PLAYERS} players")]
    TooManyPlayers,
    #[error("the game is one of {0}, and the others are of {1}")]
    Variant(String, String),
}

#[derive(Clone, Debug, Default)]
pub struct Crosstable {
    /// In the order in which they first played.
    pub names: Vec<String>,
    pub variant: String,
    /// By the indices of two players, the lower first. Each is from the side of that one.
    pub matches: BTreeMap<[usize; 2], Standings>,
    /// The games that were left out for having no result.
    pub unfinished: u64,
}

impl Crosstable {
    pub fn with_players(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    pub fn add(&mut self, tags: &Tags, result: &str) -> Result<(), GameMismatch> {
        let Some(whites_half_points) = RESULTS.iter().position(|&known| known == result) else {
            self.unfinished += 1;
            return Ok(());
        };
        let names = ["White", "Black"].map(|side| tags.get(side).unwrap_or("?"));
        if names[0] == names[1] {
            return Err(GameMismatch::Nameless);
        }
        let variant = tags.variant().unwrap_or("chess");
        if self.matches.is_empty() {
            variant.clone_into(&mut self.variant);
        } else if !variant.eq_ignore_ascii_case(&self.variant) {
            return Err(GameMismatch::Variant(variant.to_owned(), self.variant.clone()));
        }
        // The first engine of a match of ours comes first, whichever of its games does.
        let round = Round::in_tags(tags).map_or(Round::of_game(0), |(_, round)| round);
        let [first, second] = round.by_color(names).map(|name| self.index_of(name));
        let [white, black] = round.by_color([first?, second?]);
        let standings = self.matches.entry([white.min(black), white.max(black)]).or_default();
        standings.add(tags, white < black, whites_half_points);
        Ok(())
    }

    /// Pairs the games of other programs that have been added.
    pub fn end_file(&mut self) {
        self.matches.values_mut().for_each(Standings::end_file);
    }

    pub fn games(&self) -> u64 {
        self.matches.values().map(|standings| standings.results.count()).sum()
    }

    /// The games that were left out for having the seed and round of another.
    pub fn repeated(&self) -> u64 {
        self.matches.values().map(|standings| standings.repeated).sum()
    }

    /// The one match that there is, if there are two players.
    pub fn only_match(&self) -> Option<&Standings> {
        self.matches.get(&[0, 1]).filter(|_| self.names.len() == 2)
    }

    /// The results of one player against another, if they have met.
    pub fn results(&self, player: usize, opponent: usize) -> Option<GameResults> {
        let results = self.matches.get(&[player.min(opponent), player.max(opponent)])?.results;
        Some(if player < opponent { results } else { results.reversed() })
    }

    pub fn total(&self, player: usize) -> GameResults {
        (0..self.names.len()).filter_map(|opponent| self.results(player, opponent)).sum()
    }

    /// A player's balance, if any of its games was played for stakes.
    pub fn stakes(&self, player: usize) -> Option<i64> {
        let own = self.matches.iter().filter(|(players, _)| players.contains(&player));
        let balances = own.filter_map(|(players, standings)| {
            Some(standings.stakes?.saturating_mul(if players[0] == player { 1 } else { -1 }))
        });
        balances.reduce(i64::saturating_add)
    }

    fn index_of(&mut self, name: &str) -> Result<usize, GameMismatch> {
        if let Some(index) = self.names.iter().position(|known| known == name) {
            return Ok(index);
        }
        if self.names.len() == MAX_PLAYERS {
            return Err(GameMismatch::TooManyPlayers);
        }
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::statistics::Pentanomial;

    fn tags(white: &str, black: &str, more: &[(&str, &str)]) -> Tags {
        let mut tags = Tags::default();
        [("White", white), ("Black", black)].iter().chain(more).for_each(|(name, value)| tags.set(name, value));
        tags
    }

    #[test]
    fn games_find_their_partners_by_seed_and_round() {
        let mut table = Crosstable::default();
        for (white, black, seed, round, result, stakes) in [
            ("B", "A", "1", "1.2", "0-1", "-3"),
            ("A", "B", "2", "1.1", "0-1", "-1"),
            ("A", "B", "1", "2.1", "1/2-1/2", "+0"),
            ("A", "B", "1", "1.1", "1-0", "+5"),
            ("A", "B", "1", "1.1", "1-0", "+5"),
            ("B", "A", "2", "1.2", "1/2-1/2", "+2"),
            ("B", "A", "1", "2.2", "*", "+9"),
        ] {
            table.add(&tags(white, black, &[("Seed", seed), ("Round", round), ("Stakes", stakes)]), result).unwrap();
        }
        let standings = table.only_match().unwrap();
        assert_eq!(table.names, ["A", "B"]);
        assert_eq!((standings.results, standings.pairs), (GameResults([1, 2, 2]), Pentanomial([0, 1, 0, 0, 1])));
        assert_eq!((standings.stakes, standings.repeated, table.unfinished), (Some(5), 1, 1));
    }

    /// The pairs of some files, each a list of games such as `3.1:A:1-0` with the round, White and the result.
    fn pairs_of(files: &[&str]) -> [u64; 5] {
        let mut table = Crosstable::default();
        for file in files {
            for game in file.split(' ') {
                let [round, white, result] = game.split(':').collect::<Vec<_>>()[..] else { panic!("{game}") };
                table.add(&tags(white, if white == "A" { "B" } else { "A" }, &[("Round", round)]), result).unwrap();
            }
            table.end_file();
        }
        table.only_match().unwrap().pairs.0
    }

    #[test]
    fn games_of_other_programs_pair_by_round_in_any_order() {
        for file in [
            "1:A:1-0 2:A:0-1 2:B:0-1 1:B:1-0",
            "1:A:1-0 3:A:0-1 4:B:0-1 2:B:1-0",
            "1.1:A:1-0 1.3:A:0-1 1.4:B:0-1 1.2:B:1-0",
            "1.1:A:1-0 2.1:A:0-1 2.2:B:0-1 1.2:B:1-0",
            "?:A:1-0 ?:A:0-1 ?:B:1-0 ?:B:0-1",
            "1:A:1-0 1:B:1-0 2:A:0-1 3:A:1-0 2:B:0-1 4:B:0-1",
        ] {
            assert_eq!(pairs_of(&[file]), [0, 0, 2, 0, 0], "{file}");
        }
        assert_eq!(pairs_of(&["1:A:1-0", "1:B:1-0 1:A:0-1"]), [1, 0, 0, 0, 0]);
        assert_eq!(pairs_of(&["1:A:1-0", "2:B:0-1"]), [0, 0, 0, 0, 1]);
    }

    #[test]
    fn games_of_other_programs_pair_in_turn_and_other_variants_are_refused() {
        let mut table = Crosstable::default();
        for (white, black, result) in [("A", "B", "1-0"), ("B", "A", "1-0"), ("A", "B", "1-0"), ("B", "A", "0-1")] {
            table.add(&tags(white, black, &[]), result).unwrap();
        }
        table.end_file();
        assert_eq!(table.only_match().unwrap().pairs, Pentanomial([0, 0, 1, 0, 1]));
        table.add(&tags("C", "A", &[]), "1-0").unwrap();
        assert_eq!((table.results(2, 0), table.total(0)), (Some(GameResults([0, 0, 1])), GameResults([2, 0, 3])));
        assert!(table.only_match().is_none());
        assert!(matches!(table.add(&tags("A", "B", &[("Variant", "janus")]), "1-0"), Err(GameMismatch::Variant(..))));
        assert_eq!(table.add(&tags("A", "A", &[]), "1-0"), Err(GameMismatch::Nameless));
    }
}
