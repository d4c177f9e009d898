//! What other Rust programs may rely on. It speaks in text, so that everything behind it is free to change.

use std::sync::LazyLock;
use std::time::Duration;

use crate::eval::{Evaluator, evaluate_position};
use crate::games::{Outcome, Record, Variant};
use crate::notation::{coordinates, fen, text};
use crate::variants::Catalogue;
use crate::{perft, search};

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
        let (catalogue, _) = Catalogue::from_text("ini", text::decode(ini.as_bytes()));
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

    /// Makes a move given in coordinates, such as `e2e4`, `b9b10s` or `f6h6,h6f6`. Any legal move is taken, even
    /// after a draw by repetition, a counter or material.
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
        perft::count(self.0.position(), depth, &perft::Options::default()).map_err(refusal)
    }

    /// What the position is worth to the side to move without a search, in centipawns.
    pub fn evaluate(&self) -> i32 {
        let position = self.0.position();
        evaluate_position(position, &Evaluator::of(position.description())).centipawns()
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
        let best = crate::resources::on_large_stack(|| {
            self.searcher.search(&game.0, &request, &search::Control::new(), &mut |_| ())
        });
        Analysis {
            line: best.line.iter().map(|&mv| coordinates::format(game.0.position().description(), mv)).collect(),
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
    fn a_search_owes_nothing_to_one_of_another_variant() {
        let search = |searcher: &mut Searcher, name| searcher.search(&Game::new(name).unwrap(), Limit::Depth(4));
        let mut used = Searcher::new();
        search(&mut used, "kingofthehill");
        let first = search(&mut used, "misere");
        assert_eq!(first, search(&mut Searcher::new(), "misere"));
        assert_ne!(search(&mut used, "misere").nodes, first.nodes);
    }
}
