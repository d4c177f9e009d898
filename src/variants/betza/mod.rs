//! Betza notation with XBoard's extensions: `WfF`, `mRcpR`, `FyafsF`.

mod directions;
mod routes;
mod syntax;
mod xboard;

use std::sync::Arc;

pub use syntax::Term;

use super::diagnostic::Problem;
use super::ini::Word;
use crate::games::configured::{Origins, Route};

/// How one kind of piece moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moves {
    pub terms: Vec<Term>,
    pub routes: Arc<[Route]>,
    /// The sum of the terms' [`paths`](Term::paths).
    pub paths: f64,
}

impl Moves {
    pub fn parse(betza: Word) -> Result<Self, Problem> {
        let mut paths = 0.0;
        let checked = |(text, term): (Word, Term)| term.check(text, &mut paths).map(|()| term);
        syntax::terms(betza)?.into_iter().map(checked).collect::<Result<_, _>>().map(Self::of)
    }

    /// The moves of a predefined piece, of which some may start only from a region.
    pub fn predefined(betza: &str, regional: Option<(&str, Origins)>) -> Self {
        let terms = |betza| {
            syntax::terms(Word::whole(betza))
                .expect("predefined pieces are well written")
                .into_iter()
                .map(|(_, term)| term)
        };
        let regional =
            regional.into_iter().flat_map(|(betza, origins)| terms(betza).map(move |term| Term { origins, ..term }));
        Self::of(terms(betza).chain(regional).collect())
    }

    fn of(terms: Vec<Term>) -> Self {
        let paths = terms.iter().map(Term::paths).sum();
        Self { routes: terms.iter().flat_map(Term::routes).collect(), terms, paths }
    }

    pub fn takes_en_passant(&self) -> bool {
        self.terms.iter().any(|term| term.last_leg().en_passant)
    }
}
