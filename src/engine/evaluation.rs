//! What the option `EvalFile` has chosen.
//!
//! GUIs set it before or after the game, so a sound file of another game waits until that game is played.

use std::path::{Path, PathBuf};

use crate::eval::Evaluator;
use crate::games::{Description, Variant};
use crate::notation::fen;
use crate::storage::{self, FileError};
use crate::variants::identity;

/// A sound file of some game.
struct EvalFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl EvalFile {
    fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = storage::read(path).and_then(|bytes| Evaluator::check(&bytes).map(|()| bytes));
        Ok(Self { path: path.to_owned(), bytes: bytes.map_err(FileError::at(path))? })
    }

    /// None if the game has no start.
    fn evaluator(&self, game: &Variant) -> Result<Option<Evaluator>, FileError> {
        let Ok(start) = fen::start_position(game) else { return Ok(None) };
        let evaluator = Evaluator::from_file(&self.bytes, game.description(), &identity::label(&start));
        evaluator.map(Some).map_err(FileError::at(&self.path))
    }
}

#[derive(Default)]
pub struct Evaluation {
    /// The last file that a game has taken.
    accepted: Option<EvalFile>,
    /// The last one that was named since, and refused.
    waiting: Option<EvalFile>,
    /// None for the game's own.
    in_force: Option<Evaluator>,
}

impl Evaluation {
    /// None for the game's own. A game in progress may go by rules that `VariantPath` has replaced, which a loaded
    /// file would not fit.
    pub fn for_game(&self, game: &Description) -> Option<Evaluator> {
        self.in_force.clone().filter(|evaluator| evaluator.fits(game))
    }

    /// Takes the value of the option. After an error the evaluation in force is what it was.
    pub fn choose(&mut self, value: &str, game: &Variant) -> Result<(), FileError> {
        if value.is_empty() || value == Evaluator::HAND_MADE {
            *self = Self { in_force: (!value.is_empty()).then_some(Evaluator::HandMade), ..Self::default() };
            return Ok(());
        }
        self.waiting = Some(EvalFile::read(Path::new(value))?);
        self.take_waiting(game)
    }

    /// Turns to another game. An error tells why no file is used for it.
    pub fn switch_to(&mut self, game: &Variant) -> Result<(), FileError> {
        self.in_force.take_if(|evaluator| !matches!(evaluator, Evaluator::HandMade));
        let is_any_waiting = self.waiting.is_some();
        match (self.take_waiting(game), &self.accepted) {
            (Ok(()), _) if is_any_waiting => Ok(()),
            (_, Some(file)) => file.evaluator(game).map(|evaluator| self.in_force = evaluator),
            (refusal, None) => refusal,
        }
    }

    fn take_waiting(&mut self, game: &Variant) -> Result<(), FileError> {
        if let Some(file) = &self.waiting {
            self.in_force = file.evaluator(game)?;
            self.accepted = self.waiting.take();
        }
        Ok(())
    }
}
