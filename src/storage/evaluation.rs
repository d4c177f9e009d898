//! The files that hold a network, tuned weights or a general network.

use std::path::Path;
use std::sync::Arc;

use khanjar_rules::Variant;
use khanjar_search::Malformed;
use khanjar_search::eval::general::GeneralNetwork;
use khanjar_search::eval::{EvalData, Evaluation, InputSignature, Weights};

use super::{Fault, FileError, GameIdentity, Kind, RulesId, StoredNetwork, read, seal, unseal};

const KINDS: [Kind; 3] = [Kind::Network, Kind::Weights, Kind::General];

/// Reads a file, and refuses one of another game.
pub fn load(path: &Path, game: &Variant, label: &GameIdentity) -> Result<Evaluation, FileError> {
    read(path).and_then(|file| decode(&file, game, label)).map_err(FileError::at(path))
}

/// Refuses a file that is of no use in any game.
pub fn check(file: &[u8]) -> Result<(), Fault> {
    unseal(file)?.0.expect_kind(&KINDS)
}

/// A network serves any game that has its inputs. Weights, and networks of version 1, serve only their own rules.
pub fn decode(file: &[u8], game: &Variant, label: &GameIdentity) -> Result<Evaluation, Fault> {
    let (header, content) = unseal(file)?;
    let network = match header.kind {
        Kind::General => {
            GeneralNetwork::decode(content)?.network_for(game).ok_or(Fault::HandWritten(label.name.clone()))?
        }
        Kind::Network => {
            let stored = StoredNetwork::decode(&header, content)?;
            match header.expect(&KINDS, label) {
                Ok(()) => stored.network,
                Err(refusal) => stored.for_kin(game).ok_or(refusal)?,
            }
        }
        Kind::Weights | Kind::Games => {
            header.expect(&KINDS, label)?;
            return Ok(Evaluation::Tuned(Arc::new(Weights::decode(content)?)));
        }
    };
    let network = Evaluation::Network(Arc::new(network));
    if network.fits(game.description()) {
        Ok(network)
    } else {
        Err(Malformed("its board, pieces or threat features are not its game's").into())
    }
}

pub fn encode(evaluation: &Evaluation, game: &Variant, label: &GameIdentity) -> Vec<u8> {
    let (kind, content) = match evaluation {
        Evaluation::HandCrafted => (Kind::Weights, EvalData::of(game.description()).weights.encode()),
        Evaluation::Tuned(weights) => (Kind::Weights, weights.encode()),
        Evaluation::Network(network) => (Kind::Network, [InputSignature::of(game).encode(), network.encode()].concat()),
    };
    seal(kind, label, &content)
}

pub fn decode_general(file: &[u8]) -> Result<GeneralNetwork, Fault> {
    let (header, content) = unseal(file)?;
    header.expect_kind(&[Kind::General])?;
    Ok(GeneralNetwork::decode(content)?)
}

pub fn encode_general(network: &GeneralNetwork) -> Vec<u8> {
    let no_game = GameIdentity { name: String::new(), rules: RulesId(0), former_rules: None };
    seal(Kind::General, &no_game, &network.encode())
}
