//! What the option `EvalFile` has chosen.
//!
//! GUIs set it before or after the game, so a sound file of another game waits until that game is played.

use std::path::{Path, PathBuf};

use khanjar_rules::notation::fen;
use khanjar_rules::{Description, Variant};
use khanjar_search::eval::Evaluation;

use crate::storage::{self, FileError};
use crate::variants::identity;

/// A sound file of some game.
struct EvalFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl EvalFile {
    fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = storage::read(path).and_then(|bytes| crate::storage::evaluation::check(&bytes).map(|()| bytes));
        Ok(Self { path: path.to_owned(), bytes: bytes.map_err(FileError::at(path))? })
    }

    /// None if the game has no start.
    fn evaluation(&self, game: &Variant) -> Result<Option<Evaluation>, FileError> {
        let Ok(start) = fen::start_position(game) else { return Ok(None) };
        let evaluation = crate::storage::evaluation::decode(&self.bytes, game, &identity::label(&start));
        evaluation.map(Some).map_err(FileError::at(&self.path))
    }
}

#[derive(Default)]
pub struct EvalFileOption {
    /// The last file that a game has taken.
    accepted: Option<EvalFile>,
    /// The last one that was named since, and refused.
    pending: Option<EvalFile>,
    /// None for the game's own.
    active: Option<Evaluation>,
}

impl EvalFileOption {
    /// None for the game's own. A game in progress may go by rules that `VariantPath` has replaced, which a loaded
    /// file would not fit.
    pub fn for_game(&self, game: &Description) -> Option<Evaluation> {
        self.active.clone().filter(|evaluation| evaluation.fits(game))
    }

    /// Takes the value of the option. After an error the evaluation in force is what it was.
    pub fn set(&mut self, value: &str, game: &Variant) -> Result<(), FileError> {
        if value.is_empty() || value == Evaluation::HAND_CRAFTED {
            *self = Self { active: (!value.is_empty()).then_some(Evaluation::HandCrafted), ..Self::default() };
            return Ok(());
        }
        self.pending = Some(EvalFile::read(Path::new(value))?);
        self.try_pending(game)
    }

    /// Turns to another game. An error tells why no file is used for it.
    pub fn switch_to(&mut self, game: &Variant) -> Result<(), FileError> {
        self.active.take_if(|evaluation| !matches!(evaluation, Evaluation::HandCrafted));
        let is_any_pending = self.pending.is_some();
        match (self.try_pending(game), &self.accepted) {
            (Ok(()), _) if is_any_pending => Ok(()),
            (_, Some(file)) => file.evaluation(game).map(|evaluation| self.active = evaluation),
            (refusal, None) => refusal,
        }
    }

    fn try_pending(&mut self, game: &Variant) -> Result<(), FileError> {
        if let Some(file) = &self.pending {
            self.active = file.evaluation(game)?;
            self.accepted = self.pending.take();
        }
        Ok(())
    }
}
