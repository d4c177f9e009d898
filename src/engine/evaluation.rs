//! What the option `EvalFile` has chosen.
//!
//! GUIs set it before or after the game, so a sound file of another game waits until that game is played.

use std::path::{Path, PathBuf};

use crate::eval::Evaluator;
use crate::games::{Description, Variant};
use crate::notation::fen;
use crate::storage::{self, FileError};
use crate::variants::identity;

#[derive(Default)]
pub struct Evaluation {
    /// The last sound file that was named, and its bytes.
    file: Option<(PathBuf, Vec<u8>)>,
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
            *self = Self { file: None, in_force: (!value.is_empty()).then_some(Evaluator::HandMade) };
            return Ok(());
        }
        let path = Path::new(value);
        let sound = storage::read(path).and_then(|file| Evaluator::check(&file).map(|()| file));
        self.file = Some((path.to_owned(), sound.map_err(FileError::at(path))?));
        self.apply(game)
    }

    /// Turns to another game. An error tells why the file is not used for it.
    pub fn switch_to(&mut self, game: &Variant) -> Result<(), FileError> {
        self.in_force.take_if(|evaluator| !matches!(evaluator, Evaluator::HandMade));
        self.apply(game)
    }

    fn apply(&mut self, game: &Variant) -> Result<(), FileError> {
        let Some((path, file)) = &self.file else { return Ok(()) };
        let Ok(start) = fen::start_position(game) else { return Ok(()) };
        let evaluator = Evaluator::from_file(file, game.description(), &identity::label(&start));
        self.in_force = Some(evaluator.map_err(FileError::at(path))?);
        Ok(())
    }
}
