//! The content of a network's file.

use khanjar_rules::Variant;
use khanjar_search::eval::{InputSignature, transfer};
use khanjar_search::nnue::Network;

use super::header::Header;
use super::whole::unseal;
use super::{Fault, Kind, Malformed};

pub struct StoredNetwork {
    /// None in version 1.
    pub signature: Option<InputSignature>,
    pub network: Network,
}

impl StoredNetwork {
    pub fn of_file(file: &[u8]) -> Result<Self, Fault> {
        let (header, content) = unseal(file)?;
        header.expect_kind(&[Kind::Network])?;
        Self::decode(&header, content)
    }

    /// Reads no further than the signature, and checks nothing.
    pub fn signature_of(file: &[u8]) -> Option<InputSignature> {
        InputSignature::decode(&mut file.get(Header::SIZE..)?).ok()
    }

    pub(super) fn decode(header: &Header, mut content: &[u8]) -> Result<Self, Fault> {
        let signature = (header.version >= 2).then(|| InputSignature::decode(&mut content)).transpose()?;
        let network = Network::decode(content)?;
        if signature.as_ref().is_some_and(|signature| signature.kind_count() != network.feature_set.layout().kinds) {
            return Err(Malformed("its signature is not its network's").into());
        }
        Ok(Self { signature, network })
    }

    /// The network for a game of other rules, if it has all of that game's inputs.
    pub fn for_kin(&self, game: &Variant) -> Option<Network> {
        let (own, wanted) = (self.signature.as_ref()?, InputSignature::of(game));
        let kinds = wanted.kinds_in(own);
        (own.has_game_of(&wanted) && !kinds.contains(&None)).then(|| transfer(&self.network, game, &kinds, None))?
    }

    /// The network for any game on its board. Pieces that it does not know are judged as in `fallback`.
    pub fn for_relative(&self, game: &Variant, fallback: Option<&Network>) -> Option<Network> {
        transfer(&self.network, game, &InputSignature::of(game).kinds_in(self.signature.as_ref()?), fallback)
    }
}
