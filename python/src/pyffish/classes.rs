//! The two classes that the functions of pyffish are thin wrappers of.

use khanjar_rules::board::Color;
use khanjar_rules::games::configured::Config;
use khanjar_rules::notation::coordinates;
use khanjar_rules::notation::fen::parse_setup;
use khanjar_rules::{Outcome, Setup, SetupError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use super::history::{self, History};
use super::marks::Marks;
use super::notation::Notation;
use super::{catalogue, endings, fen, material, moves, san, validation};
use crate::error::refusal;

/// A game as pyffish plays it.
#[pyclass(module = "khanjar._native", frozen)]
pub struct Variant(khanjar_rules::Variant);

impl Variant {
    fn has(&self, rule: fn(&Config) -> bool) -> bool {
        self.0.ruleset().is_some_and(|rules| rule(&rules.config))
    }
}

#[pymethods]
impl Variant {
    #[new]
    fn new(name: &str, chess960: bool) -> PyResult<Self> {
        catalogue::find(name, chess960).map(Self)
    }

    fn start_fen(&self) -> &str {
        &self.0.description().start_fen
    }

    fn two_boards(&self) -> bool {
        self.has(|config| config.drops.two_boards)
    }

    fn captures_to_hand(&self) -> bool {
        self.has(|config| config.drops.captures_to_hand)
    }

    fn validate_fen(&self, fen: &str) -> i32 {
        validation::check(&self.0, fen).map_or_else(|fault| fault as i32, |()| 1)
    }
}

/// The position after some moves. A result is 1, 0 or -1 for the side to move.
#[pyclass(module = "khanjar._native", frozen)]
pub struct Line(Result<History, Exposed>);

/// A FEN in which the waiting side is in check. Nothing can be played from it, but programs ask about its pieces.
struct Exposed {
    variant: khanjar_rules::Variant,
    setup: Setup,
}

impl Line {
    fn history(&self) -> PyResult<&History> {
        self.0.as_ref().map_err(|_| history::invalid_fen(SetupError::OpponentInCheck))
    }

    fn result(&self, outcome: Outcome) -> PyResult<i32> {
        let side = self.history()?.position().side();
        Ok(outcome.winner.map_or(0, |winner| winner.sign() * side.sign()))
    }
}

#[pymethods]
impl Line {
    #[new]
    fn new(variant: &Variant, fen: &str, moves: Vec<PyBackedStr>) -> PyResult<Self> {
        let fen = if fen == "startpos" { variant.start_fen() } else { fen };
        let setup = parse_setup(variant.0.description(), fen).map_err(history::invalid_fen)?;
        let mut history = match History::new(&variant.0, &setup) {
            Err(SetupError::OpponentInCheck) if moves.is_empty() => {
                return Ok(Self(Err(Exposed { variant: variant.0.clone(), setup })));
            }
            history => history.map_err(history::invalid_fen)?,
        };
        moves.iter().try_for_each(|text| history.play(text)).map_err(refusal)?;
        Ok(Self(Ok(history)))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (position, mut text) = (self.history()?.position(), String::new());
        let spell = |mv| {
            moves::spell(position.description(), mv, &mut text);
            PyString::new(py, &text)
        };
        PyList::new(py, position.legal_moves().into_iter().map(spell))
    }

    fn fen(&self, show_promoted: bool, count_started: i32) -> PyResult<String> {
        Ok(fen::format(self.history()?, show_promoted, count_started))
    }

    fn sfen(&self, show_promoted: bool) -> PyResult<String> {
        Ok(fen::format_sfen(self.history()?, show_promoted))
    }

    fn fog_fen(&self) -> PyResult<String> {
        Ok(fen::format_in_fog(self.history()?))
    }

    fn san_moves(&self, notation: i64) -> PyResult<Vec<String>> {
        let history = self.history()?;
        let notation = Notation::of(notation, history.position().description()).map_err(refusal)?;
        let mut marks = Marks::at_start(history);
        let spell = |(pair, &mv): (&[_], _)| {
            let text = san::format(&pair[0], &marks, mv, notation);
            marks.follow(mv, &pair[1]);
            text
        };
        Ok(history.positions.windows(2).zip(&history.moves).map(spell).collect())
    }

    fn in_check(&self) -> bool {
        match &self.0 {
            Ok(history) => history.position().in_check(),
            // With the turn given away, the rules object only if this side is in check too.
            Err(Exposed { variant, setup }) => variant.position(&Setup { side: !setup.side, ..setup.clone() }).is_err(),
        }
    }

    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        let position = self.history()?.position();
        Ok(position.victim_of(coordinates::parse(position, r#move).map_err(refusal)?).is_some())
    }

    fn piece_to_partner(&self) -> PyResult<String> {
        Ok(moves::last_victim(self.history()?).unwrap_or_default())
    }

    fn result_without_moves(&self) -> PyResult<i32> {
        self.result(endings::without_moves(self.history()?.position()))
    }

    fn immediate_result(&self) -> PyResult<Option<i32>> {
        endings::immediate(self.history()?.position()).map(|outcome| self.result(outcome)).transpose()
    }

    fn optional_result(&self, count_started: i32) -> PyResult<Option<i32>> {
        endings::optional(self.history()?, count_started).map(|outcome| self.result(outcome)).transpose()
    }

    fn insufficient_material(&self) -> PyResult<(bool, bool)> {
        let (variant, setup) = match &self.0 {
            Ok(history) => (history.position().variant(), history.position().setup()),
            Err(Exposed { variant, setup }) => (variant, setup.clone()),
        };
        let lacks = |color| match variant.ruleset() {
            Some(rules) => Ok(material::is_insufficient(rules, &variant.description().geometry, &setup, color)),
            None => self.history().map(|history| endings::cannot_win(history.position(), color)),
        };
        Ok((lacks(Color::White)?, lacks(Color::Black)?))
    }
}
