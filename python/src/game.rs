//! A game in progress, and what it tells of itself.

use std::sync::mpsc::Sender;

use khanjar_search::perft::{self, PerftOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::background;
use crate::error::refusal;

/// The names of the games that come with Khanjar.
#[pyfunction]
pub fn variants() -> Vec<String> {
    khanjar::variants()
}

/// A game in progress. It starts from `fen` if that is given, and `ini` may define its variant.
#[pyclass(module = "khanjar", from_py_object)]
#[derive(Clone)]
pub struct Game(pub khanjar::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "chess", fen = None, *, ini = None))]
    fn new(variant: &str, fen: Option<&str>, ini: Option<&str>) -> PyResult<Self> {
        let game = match (ini, fen) {
            (None, None) => khanjar::Game::new(variant),
            (None, Some(fen)) => khanjar::Game::from_fen(variant, fen),
            (Some(ini), None) => khanjar::Game::from_ini(ini, variant),
            (Some(ini), Some(fen)) => khanjar::Game::from_ini(ini, variant).and_then(|start| start.with_fen(fen)),
        };
        game.map(Self).map_err(refusal)
    }

    fn __repr__(&self) -> String {
        format!("<Game {}: {}>", self.0.variant(), self.0.fen())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// The name of the variant.
    fn variant(&self) -> &str {
        self.0.variant()
    }

    /// The moves made so far, in coordinates.
    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// What stands where now.
    fn board(&self) -> Board {
        let khanjar::Board { squares, hands, .. } = self.0.board();
        Board { squares, hands }
    }

    /// Whether the side to move is that of the capital letters.
    fn white_to_move(&self) -> bool {
        self.0.white_to_move()
    }

    /// Whether the side to move is in check.
    fn in_check(&self) -> bool {
        self.0.in_check()
    }

    /// The position now.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// A hash of the position, equal for positions that repeat. Its value may differ between releases.
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// Every legal move in coordinates, in no particular order.
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// Makes a move given in coordinates, such as `e2e4` or `P@e4`.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(r#move).map_err(refusal)
    }

    /// The Standard Algebraic Notation of a legal move that is given in coordinates.
    fn san(&self, r#move: &str) -> PyResult<String> {
        self.0.san(r#move).map_err(refusal)
    }

    /// Makes a move given in Standard Algebraic Notation.
    fn play_san(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play_san(r#move).map_err(refusal)
    }

    /// Takes back the last move, and tells whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// How the game has ended, if it has.
    fn ending(&self) -> Option<Ending> {
        self.0.ending().map(|ending| Ending { result: ending.result(), reason: ending.reason() })
    }

    /// The game in PGN, with these tags beside the required ones.
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        let tags: Vec<(String, String)> = tags.map(|tags| tags.items().extract()).transpose()?.unwrap_or_default();
        let tags: Vec<_> = tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        self.0.pgn(&tags).map_err(refusal)
    }

    /// The number of sequences of `depth` legal moves. Other threads run meanwhile, and Ctrl-C stops it.
    fn perft(slf: &Bound<'_, Self>, depth: u32) -> PyResult<u128> {
        let position = khanjar::internals::record(&slf.try_borrow()?.0).position().clone();
        let divide = |stop: &_, _open: Sender<()>| perft::divide(&position, depth, &PerftOptions::default(), stop);
        Ok(perft::total(depth, &background::run(slf.py(), divide, |_| Ok(false))?.map_err(refusal)?))
    }

    /// What the position is worth to the side to move without a search, in centipawns.
    fn evaluate(&self) -> i32 {
        self.0.evaluate()
    }
}

/// What stands where. A piece is spelt as in a FEN.
#[pyclass(module = "khanjar", frozen, eq, get_all)]
#[derive(Debug, PartialEq)]
pub struct Board {
    /// By rank and then by file, so that `squares[0][1]` is b1: a piece, `*` for a wall or a hole, or an empty string.
    squares: Vec<Vec<String>>,
    /// The pieces that both sides have in hand.
    hands: Vec<String>,
}

#[pymethods]
impl Board {
    fn __repr__(&self) -> String {
        format!("<{self:?}>")
    }
}

/// The end of a game.
#[pyclass(module = "khanjar", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct Ending {
    /// `1-0`, `0-1` or `1/2-1/2`.
    result: &'static str,
    /// Why, in words for a player.
    reason: &'static str,
}

#[pymethods]
impl Ending {
    fn __repr__(&self) -> String {
        format!("<Ending {}: {}>", self.result, self.reason)
    }
}
