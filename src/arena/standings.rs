//! The score of a match, from the tags of its games. They may come in any order and from several runs.

use std::collections::{BTreeMap, HashSet};

use khanjar_rules::board::Color;
use khanjar_rules::notation::pgn::{RESULTS, Tags};
use thiserror::Error;

use super::pairing::{ForeignGame, GameScore, PairKey, Unpaired};
use super::scoresheet::{REASON, Round, STAKES};
use super::statistics::Pentanomial;

/// Why a game cannot be scored with the others.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GameMismatch {
    #[error("the game does not name two different players")]
    Nameless,
    #[error("the game is between '{}' and '{}', and the others are between '{}' and '{}'", .0[0], .0[1], .1[0], .1[1])]
    Players([String; 2], [String; 2]),
    #[error("the game is one of {0}, and the others are of {1}")]
    Variant(String, String),
}

/// The first player's losses, draws and wins, so indexed by half-points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResults(pub [u64; 3]);

impl GameResults {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }
}

/// All from the side of the first player.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub names: [String; 2],
    pub variant: String,
    pub results: GameResults,
    pub pairs: Pentanomial,
    /// By the reason of the ending.
    pub endings: BTreeMap<String, GameResults>,
    /// The balance, if any game was played for stakes.
    pub stakes: Option<i64>,
    /// Games that were left out for having no result, or the seed and round of another.
    pub unfinished: u64,
    pub repeated: u64,
    played: HashSet<(u64, Round)>,
    unpaired: Unpaired,
    /// The games of other programs since the last [`end_file`](Self::end_file).
    foreign: Vec<ForeignGame>,
}

impl Standings {
    pub fn has(&self, seed: u64, round: Round) -> bool {
        self.played.contains(&(seed, round))
    }

    pub fn add(&mut self, tags: &Tags, result: &str) -> Result<(), GameMismatch> {
        let Some(whites_half_points) = RESULTS.iter().position(|&known| known == result) else {
            self.unfinished += 1;
            return Ok(());
        };
        let place = Round::in_tags(tags);
        let color = self.color_of_first(tags, place.map(|(_, round)| round))?;
        if place.is_some_and(|place| !self.played.insert(place)) {
            self.repeated += 1;
            return Ok(());
        }

        let half_points = if color == Color::White { whites_half_points } else { 2 - whites_half_points };
        let reason = tags.get(REASON).or(tags.get("Termination")).unwrap_or("not recorded");
        self.results.0[half_points] += 1;
        self.endings.entry(reason.to_owned()).or_default().0[half_points] += 1;
        if let Some(whites) = tags.get(STAKES).and_then(|balance| balance.parse::<i64>().ok()) {
            let balance = self.stakes.get_or_insert(0);
            *balance = balance.saturating_add(whites.saturating_mul(color.sign().into()));
        }

        let score = GameScore { color, half_points };
        if let Some((seed, round)) = place {
            let pair = self.unpaired.add(PairKey::Ours { seed, pair: round.pair }, score);
            pair.into_iter().for_each(|half_points| self.pairs.add(half_points));
        } else {
            self.foreign.push(ForeignGame::new(tags, score));
        }
        Ok(())
    }

    /// Pairs the games of other programs that have been added.
    pub fn end_file(&mut self) {
        let pairs = self.unpaired.add_file(std::mem::take(&mut self.foreign));
        pairs.into_iter().for_each(|half_points| self.pairs.add(half_points));
    }

    /// The first game settles the players and the variant, and every other is held to them.
    fn color_of_first(&mut self, tags: &Tags, round: Option<Round>) -> Result<Color, GameMismatch> {
        let players = ["White", "Black"].map(|side| tags.get(side).unwrap_or("?").to_owned());
        let variant = tags.variant().unwrap_or("chess");
        if players[0] == players[1] {
            return Err(GameMismatch::Nameless);
        }
        if self.results.count() == 0 {
            self.names = round.unwrap_or(Round::of_game(0)).by_color(players.clone());
            variant.clone_into(&mut self.variant);
        }
        if !variant.eq_ignore_ascii_case(&self.variant) {
            return Err(GameMismatch::Variant(variant.to_owned(), self.variant.clone()));
        }
        let is_first = |color: &Color| [*color, !*color].map(|side| &players[side.index()]) == self.names.each_ref();
        Color::BOTH.into_iter().find(is_first).ok_or_else(|| GameMismatch::Players(players.clone(), self.names.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(white: &str, black: &str, more: &[(&str, &str)]) -> Tags {
        let mut tags = Tags::default();
        [("White", white), ("Black", black)].iter().chain(more).for_each(|(name, value)| tags.set(name, value));
        tags
    }

    #[test]
    fn games_find_their_partners_by_seed_and_round() {
        let mut standings = Standings::default();
        for (white, black, seed, round, result, stakes) in [
            ("B", "A", "1", "1.2", "0-1", "-3"),
            ("A", "B", "2", "1.1", "0-1", "-1"),
            ("A", "B", "1", "2.1", "1/2-1/2", "+0"),
            ("A", "B", "1", "1.1", "1-0", "+5"),
            ("A", "B", "1", "1.1", "1-0", "+5"),
            ("B", "A", "2", "1.2", "1/2-1/2", "+2"),
            ("B", "A", "1", "2.2", "*", "+9"),
        ] {
            standings
                .add(&tags(white, black, &[("Seed", seed), ("Round", round), ("Stakes", stakes)]), result)
                .unwrap();
        }
        assert_eq!(standings.names, ["A", "B"]);
        assert_eq!((standings.results, standings.pairs), (GameResults([1, 2, 2]), Pentanomial([0, 1, 0, 0, 1])));
        assert_eq!((standings.stakes, standings.repeated, standings.unfinished), (Some(5), 1, 1));
    }

    /// The pairs of some files, each a list of games such as `3.1:A:1-0` with the round, White and the result.
    fn pairs_of(files: &[&str]) -> [u64; 5] {
        let mut standings = Standings::default();
        for file in files {
            for game in file.split(' ') {
                let [round, white, result] = game.split(':').collect::<Vec<_>>()[..] else { panic!("{game}") };
                standings.add(&tags(white, if white == "A" { "B" } else { "A" }, &[("Round", round)]), result).unwrap();
            }
            standings.end_file();
        }
        standings.pairs.0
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
    fn games_of_other_programs_pair_in_turn_and_other_matches_are_refused() {
        let mut standings = Standings::default();
        for (white, black, result) in [("A", "B", "1-0"), ("B", "A", "1-0"), ("A", "B", "1-0"), ("B", "A", "0-1")] {
            standings.add(&tags(white, black, &[]), result).unwrap();
        }
        standings.end_file();
        assert_eq!(standings.pairs, Pentanomial([0, 0, 1, 0, 1]));
        assert!(matches!(standings.add(&tags("A", "C", &[]), "1-0"), Err(GameMismatch::Players(..))));
        assert!(matches!(
            standings.add(&tags("A", "B", &[("Variant", "janus")]), "1-0"),
            Err(GameMismatch::Variant(..))
        ));
        assert_eq!(standings.add(&tags("A", "A", &[]), "1-0"), Err(GameMismatch::Nameless));
    }
}
