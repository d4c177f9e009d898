//! What other Rust programs may rely on. It speaks in text, so that everything behind it is free to change.

use std::sync::LazyLock;
use std::time::Duration;

use khanjar_rules::notation::{coordinates, fen};
use khanjar_rules::{Outcome, Record, Variant};
use khanjar_search::eval::{Evaluation, evaluate_position};
use khanjar_search::{perft, search};

use crate::text;
use crate::variants::Catalogue;

/// Shared, so that a game's tables are built once however many positions are read.
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::shipped);

/// Why a name, a FEN, a move or a request was refused. Its text names the cause.
#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Error(String);

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

/// A game in progress.
///
/// ```
/// let mut game = khanjar::Game::new("jetan")?;
/// game.play("b2b3")?;
/// assert_eq!(game.fen(), "wadfqcfdaw/tppppppppt/10/10/10/10/10/1P8/T1PPPPPPPT/WADFCQFDAW b Qq - 1 1");
/// assert!(game.play("b3b4").is_err());
/// # Ok::<(), khanjar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(Record);

impl Game {
    /// The start of one of the games that `khanjar variants` lists.
    pub fn new(variant: &str) -> Result<Self, Error> {
        Self::start_in(&CATALOGUE, variant)
    }

    /// A game that starts from a position.
    pub fn from_fen(variant: &str, fen: &str) -> Result<Self, Error> {
        let variant = CATALOGUE.find(variant).map_err(refusal)?;
        fen::parse(&variant, fen).map(|start| Self(Record::new(start))).map_err(refusal)
    }

    /// The start of a game that `ini` defines in the format of `variants.ini`. What `khanjar check` would only warn
    /// of is passed over. A file that `evalFile` names is read, starting from the current folder.
    ///
    /// ```
    /// let game = khanjar::Game::from_ini("[riders:chess]\ncustomPiece1 = n:NN", "riders")?;
    /// assert!(game.legal_moves().contains(&"b1d5".to_owned()));
    /// # Ok::<(), khanjar::Error>(())
    /// ```
    pub fn from_ini(ini: &str, variant: &str) -> Result<Self, Error> {
        let (catalogue, _) = Catalogue::from_text("ini", text::normalize(ini));
        Self::start_in(&catalogue, variant)
    }

    fn start_in(catalogue: &Catalogue, variant: &str) -> Result<Self, Error> {
        let variant = catalogue.find(variant).map_err(refusal)?;
        fen::start_position(&variant).map(|start| Self(Record::new(start))).map_err(refusal)
    }

    /// The position now.
    pub fn fen(&self) -> String {
        fen::format(self.0.position())
    }

    /// A hash of the position, equal for positions that repeat. Its value may differ between releases.
    pub fn key(&self) -> u64 {
        self.0.position().key()
    }

    /// Every legal move in coordinates, in no particular order.
    pub fn legal_moves(&self) -> Vec<String> {
        let position = self.0.position();
        position.legal_moves().into_iter().map(|mv| coordinates::format(position.description(), mv)).collect()
    }

    /// Makes a move given in coordinates, such as `e2e4`, `b9b10s`, `f6h6,h6f6`, `P@e4` for a drop, `b1c3h` for
    /// gating or `e2e4,e4d5` for a wall. Any legal move is taken, even after a draw by repetition, a counter or material.
    ///
    /// ```
    /// let mut game = khanjar::Game::from_fen("crazyhouse", "4k3/8/8/8/8/8/8/4K3[PP] w - - 0 1")?;
    /// assert!(game.play("P@a8").is_err());
    /// game.play("P@a7")?;
    /// assert_eq!(game.fen(), "4k3/P7/8/8/8/8/8/4K3[P] b - - 0 1");
    /// # Ok::<(), khanjar::Error>(())
    /// ```
    pub fn play(&mut self, mv: &str) -> Result<(), Error> {
        self.0.push(coordinates::parse(self.0.position(), mv).map_err(refusal)?);
        Ok(())
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// How the game has ended, if it has.
    ///
    /// ```
    /// let mut game = khanjar::Game::from_fen("janus", "k9/10/K9/4J5/10/10/10/10 w - - 0 1")?;
    /// game.play("e5c6")?;
    /// assert_eq!(game.ending().map(|ending| (ending.result(), ending.reason())), Some(("1-0", "checkmate")));
    /// # Ok::<(), khanjar::Error>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        self.0.outcome().map(Ending)
    }

    /// The number of sequences of `depth` legal moves, counted on one thread. The depth is at most 64.
    ///
    /// ```
    /// assert_eq!(khanjar::Game::new("chess")?.perft(3)?, 8902);
    /// # Ok::<(), khanjar::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u128, Error> {
        perft::count(self.0.position(), depth, &perft::PerftOptions::default()).map_err(refusal)
    }

    /// What the position is worth to the side to move without a search, in centipawns.
    pub fn evaluate(&self) -> i32 {
        let position = self.0.position();
        evaluate_position(position, &Evaluation::of(position.variant())).centipawns()
    }
}

/// The end of a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending(Outcome);

impl Ending {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.0.result()
    }

    /// Why, in words for a player. Later releases may know further reasons.
    pub fn reason(self) -> &'static str {
        self.0.reason.0
    }
}

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After the iteration of this many half-moves.
    Depth(u32),
    /// After this many moves made.
    Nodes(u64),
    /// After this long.
    Time(Duration),
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move and the play expected after it, in coordinates. Empty if there is no legal move.
    pub line: Vec<String>,
    /// Own moves to a forced win, the winning one included; negative for a loss. It is 0 in a game that is over,
    /// where the sign of `centipawns` tells who has won.
    pub mate_in: Option<i32>,
    /// The value for the side to move; beyond 30,000 either way for a forced result.
    pub centipawns: i32,
    /// The moves made while searching.
    pub nodes: u64,
}

/// The engine's search, on one thread. It learns from one search for the next of the same variant.
///
/// ```
/// use khanjar::{Game, Limit, Searcher};
///
/// let game = Game::from_fen("janus", "6j2k/6Kppj/10/10/10/10/10/10 b - - 0 1")?;
/// let analysis = Searcher::new().search(&game, Limit::Depth(6));
/// assert_eq!((analysis.line[0].as_str(), analysis.mate_in), ("j7h6", Some(2)));
/// # Ok::<(), khanjar::Error>(())
/// ```
pub struct Searcher {
    searcher: search::Searcher,
    last_variant: Option<Variant>,
}

impl Searcher {
    /// A searcher that has learnt nothing yet.
    pub fn new() -> Self {
        Self { searcher: search::Searcher::new(), last_variant: None }
    }

    /// Finds the best move. Under a limit of depth or nodes, a new searcher always gives the same answer.
    pub fn search(&mut self, game: &Game, limit: Limit) -> Analysis {
        let variant = game.0.position().variant();
        if self.last_variant.replace(variant.clone()).is_some_and(|last| !last.is(variant)) {
            self.searcher.clear();
        }
        let mut limits = search::Limits::default();
        match limit {
            Limit::Depth(depth) => limits.depth = Some(depth),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Time(time) => limits.move_time = Some(time),
        }
        let request = search::Request::limited_by(limits);
        let best = crate::stack::on_large_stack(|| {
            self.searcher.search(&game.0, &request, &search::Control::new(), &mut |_| ())
        });
        Analysis {
            line: best.pv.iter().map(|&mv| coordinates::format(game.0.position().description(), mv)).collect(),
            mate_in: best.score.mate_in(),
            centipawns: best.score.centipawns(),
            nodes: best.nodes,
        }
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_hand_drop_or_wall_is_refused_with_its_cause() {
        let kings = "4k3/8/8/8/8/8/8/4K3";
        for (name, fen, cause) in [
            ("chess", format!("{kings}[Q] w"), "hand"),
            ("crazyhouse", format!("{kings}[K] w"), "White has 2 pieces of the type King"),
            ("crazyhouse", format!("{kings}[Z] w"), "'Z'"),
            ("crazyhouse", format!("{kings}[Q w"), "hand"),
            ("crazyhouse", format!("{kings}[{}] w", "P".repeat(999)), "a hand holds at most"),
            (
                "crazyhouse",
                format!("{kings}[{}] w", "Pp".repeat(9)),
                "18 of the Pawn, but the game has no more than 16",
            ),
            ("minishogi", "4k/5/5/2+P2/K4[Pp] w".to_owned(), "no more than 2"),
            ("seirawan", format!("{kings}[HH] w"), "it starts with 1 of the"),
            ("duck", "4k3/8/8/**6/8/8/8/4K3 w".to_owned(), "there is one duck"),
            ("atomic", "4k3/8/8/8/8/8/8/K3R3 w".to_owned(), "in check"),
            ("minishogi", "4k/5/5/5/K4[GGg] w".to_owned(), "3 of the Gold"),
            ("minishogi", "4k/5/5/5/K4[D] w".to_owned(), "the Dragon King cannot be in hand"),
            ("crazyhouse", "4k3/8/8/3*4/8/8/8/4K3[] w".to_owned(), "d5"),
        ] {
            let error = Game::from_fen(name, &fen).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        for (name, fen, mv, cause) in [
            ("crazyhouse", format!("{kings}[P] w"), "P@a8", "forbid dropping the Pawn on a8"),
            ("crazyhouse", format!("{kings}[P] w"), "N@a3", "no Knight in hand"),
            ("crazyhouse", format!("{kings}[P] w"), "P@e1", "e1 is not empty"),
            ("crazyhouse", format!("{kings}[P] w"), "P@i9", "no drop in this game"),
            ("chess", format!("{kings} w"), "P@a3", "no drops"),
            ("duck", format!("{kings} w"), "e1e2,e2i9", "a move and its wall must all be on it"),
            ("duck", format!("{kings} w"), "e1e2,e2e8", "cannot place a wall on e8"),
        ] {
            let error = Game::from_fen(name, &fen).unwrap().play(mv).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_tsume_problem_needs_only_the_defenders_king() {
        let mut game =
            Game::from_fen("shogi", "4k4/9/4P4/9/9/9/9/9/9[Grrbbgggssssnnnnllllppppppppppppppppp] w").unwrap();
        assert_eq!(Searcher::new().search(&game, Limit::Depth(4)).line[0], "G@e8");
        game.play("G@e8").unwrap();
        assert_eq!(game.ending().unwrap().result(), "1-0");
        assert!(Game::from_fen("shogi", "9/9/4P4/9/9/9/9/9/9[G] w").is_err());
    }

    #[test]
    fn a_search_owes_nothing_to_one_of_another_variant() {
        let search = |searcher: &mut Searcher, name| searcher.search(&Game::new(name).unwrap(), Limit::Depth(4));
        let mut used = Searcher::new();
        search(&mut used, "kingofthehill");
        let first = search(&mut used, "misere");
        assert_eq!(first, search(&mut Searcher::new(), "misere"));
        assert_ne!(search(&mut used, "misere").nodes, first.nodes);
    }
}
