//! A game of a match as PGN, with the tags by which it is scored and resumed.

use std::fmt;

use khanjar_rules::Stakes;
use khanjar_rules::board::Color;
use khanjar_rules::notation::pgn::{self, Tags};

use super::pgn_file::event;
use super::referee::{FinishedGame, MoveInfo, Termination};
use super::time_control::SearchLimit;

/// What the file of a match says that it is of.
pub const MATCH: &str = "match";
/// The tags of our own.
pub const SEED: &str = "Seed";
pub const REASON: &str = "Reason";
pub const STAKES: &str = "Stakes";

/// A game's place in its match, written `3.1` and `3.2` for the two of the third pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    /// Counted from 0.
    pub pair: u64,
    /// The colour of the first engine, which is White in the first game.
    pub first_engine: Color,
}

impl Round {
    /// The round of a game, counted from 0.
    pub fn of_game(number: u64) -> Self {
        Self { pair: number / 2, first_engine: Color::BOTH[(number % 2) as usize] }
    }

    /// The seed and the round of a game that a match of ours wrote.
    pub fn in_tags(tags: &Tags) -> Option<(u64, Self)> {
        let (pair, game) = tags.get("Round")?.split_once('.')?;
        let first_engine = *Color::BOTH.get(game.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some((tags.get(SEED)?.parse().ok()?, Self { pair: pair.parse::<u64>().ok()?.checked_sub(1)?, first_engine }))
    }

    /// Puts the first and the second engine in the order White, Black, or back.
    pub fn by_color<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.first_engine == Color::White { [first, second] } else { [second, first] }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.pair + 1, self.first_engine.index() + 1)
    }
}

/// Two engines that play each other, by their places on the command line.
pub type Encounter = [usize; 2];

/// What all the games of a match say of it.
pub struct MatchHeader {
    /// One for each engine. No two are the same.
    pub names: Vec<String>,
    pub limits: Vec<SearchLimit>,
    pub encounters: Vec<Encounter>,
    pub seed: u64,
    pub variant: String,
    /// All else that tells how the games are played. A match is resumed only with the same.
    pub settings: String,
    pub for_stakes: bool,
}

impl MatchHeader {
    /// The tags that a game must have to be this `round` of this encounter.
    pub fn tags(&self, encounter: Encounter, round: Round) -> Vec<(&'static str, String)> {
        let [white, black] = round.by_color(encounter);
        let mut tags = vec![("Event", event(MATCH)), ("Round", round.to_string())];
        tags.extend([("White", self.names[white].clone()), ("Black", self.names[black].clone())]);
        tags.extend([(SEED, self.seed.to_string()), ("Variant", self.variant.clone())]);
        let [white_clock, black_clock] = [white, black].map(|engine| match self.limits[engine] {
            SearchLimit::Clock(control) => control.to_string(),
            _ => "-".to_owned(),
        });
        if white_clock == black_clock {
            tags.push(("TimeControl", white_clock));
        } else {
            tags.extend([("WhiteTimeControl", white_clock), ("BlackTimeControl", black_clock)]);
        }
        tags.push(("Settings", self.settings.clone()));
        tags
    }

    /// The encounter of the engines that have these names, or else one that is as like it as any.
    pub fn nearest_encounter(&self, names: [&str; 2]) -> Encounter {
        let mismatches =
            |encounter: &&Encounter| (0..2).filter(|&side| self.names[encounter[side]] != names[side]).count();
        *self.encounters.iter().min_by_key(mismatches).expect("a match has two engines")
    }

    /// Who forfeited a game and how, if anybody did.
    pub fn forfeit(&self, encounter: Encounter, round: Round, played: &FinishedGame) -> Option<String> {
        let Termination::Forfeit(side, error) = &played.termination else { return None };
        Some(format!("{} {error}", self.names[round.by_color(encounter)[side.index()]]))
    }

    pub fn write<'a>(&self, encounter: Encounter, round: Round, played: &'a FinishedGame) -> pgn::PgnGame<'a> {
        let FinishedGame { record, move_infos, termination } = played;
        let outcome = played.outcome();
        let mut game = pgn::PgnGame::new(record, chrono::Local::now().format("%Y.%m.%d"));
        for (name, value) in self.tags(encounter, round) {
            game.tags.set(name, value);
        }
        game.tags.set("Result", outcome.result());
        game.tags.set("Termination", termination_tag(termination));
        game.tags.set(REASON, outcome.reason);
        if self.for_stakes {
            game.tags.set(STAKES, format!("{:+}", Stakes::of(record).balance(Color::White)));
        }

        let opening = record.moves().len() - move_infos.len();
        if opening > 0 {
            game.comment(opening, "book");
        }
        for (plies, move_info) in (opening + 1..).zip(move_infos) {
            game.comment(plies, &comment_on(move_info));
        }
        game.comment(
            record.moves().len(),
            &self.forfeit(encounter, round, played).unwrap_or_else(|| outcome.reason.to_string()),
        );
        game
    }
}

fn termination_tag(termination: &Termination) -> &'static str {
    match termination {
        Termination::Rules(_) => "normal",
        Termination::Adjudicated(_) => "adjudication",
        Termination::Forfeit(_, error) => error.termination(),
    }
}

/// The mover's score, the depth and the seconds, as XBoard writes them: `+0.31/12 0.204`.
fn comment_on(move_info: &MoveInfo) -> String {
    let time = format!("{:.3}", move_info.spent.as_secs_f64());
    let Some(info) = move_info.info else { return time };
    let score = match info.score.mate_in() {
        Some(moves) => format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.abs()),
        None => format!("{:+.2}", f64::from(info.score.centipawns()) / 100.0),
    };
    format!("{score}/{} {time}", info.depth)
}
