//! The choice of an evaluation, and the files that hold one.

use std::path::Path;
use std::sync::Arc;

use crate::games::{Description, Weights};
use crate::network::{Layout, Network};
use crate::storage::{self, Fault, FileError, Kind, Label, Malformed};

const KINDS: [Kind; 2] = [Kind::Network, Kind::Weights];

#[derive(Clone, Debug)]
pub enum Evaluator {
    /// The game's own terms and weights.
    HandMade,
    /// The same terms, with weights that were fitted to games.
    Fitted(Arc<Weights>),
    Network(Arc<Network>),
}

impl Evaluator {
    /// What a user writes in place of a file to get the hand-made evaluation.
    pub const HAND_MADE: &str = "hand-made";

    /// What a game is played with unless the user chooses: its network, if it has one.
    pub fn of(game: &Description) -> Self {
        game.network.get().map_or(Self::HandMade, Self::Network)
    }

    /// Reads a network or fitted weights, and refuses those of another game.
    pub fn load(path: &Path, game: &Description, label: &Label) -> Result<Self, FileError> {
        storage::read(path).and_then(|file| Self::from_file(&file, game, label)).map_err(FileError::at(path))
    }

    /// Refuses a file that is of no use in any game.
    pub fn check(file: &[u8]) -> Result<(), Fault> {
        storage::unseal(file)?.0.expect_kind(&KINDS)
    }

    pub fn from_file(file: &[u8], game: &Description, label: &Label) -> Result<Self, Fault> {
        let (header, content) = storage::unseal(file)?;
        header.expect(&KINDS, label)?;
        if header.kind == Kind::Weights {
            return Ok(Self::Fitted(Arc::new(Weights::decode(content)?)));
        }
        let network = Self::Network(Arc::new(Network::decode(content)?));
        if network.fits(game) {
            Ok(network)
        } else {
            Err(Malformed("its board, pieces or cues are not its game's").into())
        }
    }

    /// Whether it has the inputs that the game's positions call for.
    pub fn fits(&self, game: &Description) -> bool {
        let Self::Network(network) = self else { return true };
        let Layout { files, ranks, kinds, cues, .. } = *network.inputs.layout();
        [files, ranks, kinds] == [game.geometry.files(), game.geometry.ranks(), game.pieces.len()]
            && (cues == 0 || cues == game.cues)
    }

    pub fn save(&self, path: &Path, game: &Description, label: &Label) -> Result<(), FileError> {
        let (kind, content) = match self {
            Self::HandMade => (Kind::Weights, game.weights.encode()),
            Self::Fitted(weights) => (Kind::Weights, weights.encode()),
            Self::Network(network) => (Kind::Network, network.encode()),
        };
        storage::replace(path, &storage::seal(kind, label, &content)).map_err(FileError::at(path))
    }
}
