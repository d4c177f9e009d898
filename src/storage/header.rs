//! What every file starts with: its kind, format version, game, length and checksum.

use bytes::Buf;

use super::{Fault, Kind, Malformed};

const MAGIC: &[u8; 8] = b"KHANJAR\0";
const NAME_BYTES: usize = 32;

/// A hash of a game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulesId(pub u64);

/// The game that a file belongs to. The name is for messages, and only the rules must match.
#[derive(Clone, Debug)]
pub struct GameIdentity {
    pub name: String,
    pub rules: RulesId,
    /// What an earlier release made of the same game, before a rule was corrected. Its files are accepted too.
    pub former_rules: Option<RulesId>,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub kind: Kind,
    pub version: u32,
    pub label: GameIdentity,
    /// Of the content, as is the checksum.
    pub length: u64,
    pub checksum: u32,
}

impl Header {
    pub const SIZE: usize = 72;

    /// The header of a file with no content yet.
    pub fn new(kind: Kind, label: &GameIdentity) -> Self {
        Self { kind, version: kind.version(), label: label.clone(), length: 0, checksum: 0 }
    }

    /// Takes account of further content.
    pub fn extend(&mut self, content: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(content);
        self.checksum = hasher.finalize();
        self.length += content.len() as u64;
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut name = self.label.name.as_bytes().to_vec();
        name.resize(NAME_BYTES, 0);
        let (rules, length) = (self.label.rules.0.to_le_bytes(), self.length.to_le_bytes());
        let (version, checksum) = (self.version.to_le_bytes(), self.checksum.to_le_bytes());
        let mut bytes = [&MAGIC[..], &self.kind.tag(), &version, &rules, &name, &length, &checksum].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the `start` of a file of `size` bytes.
    pub fn parse(start: &[u8], size: u64) -> Result<Self, Fault> {
        if !start.starts_with(MAGIC) {
            return Err(Fault::Foreign);
        }
        let whole = start.get(..Self::SIZE).ok_or(Fault::Cut { found: size, wanted: Self::SIZE as u64 })?;
        let mut bytes = &whole[MAGIC.len()..];
        let (tag, version, rules) = (bytes.get_u32().to_be_bytes(), bytes.get_u32_le(), RulesId(bytes.get_u64_le()));
        let name = String::from_utf8_lossy(&bytes.copy_to_bytes(NAME_BYTES)).replace(char::is_control, "");
        let (length, checksum) = (bytes.get_u64_le(), bytes.get_u32_le());
        if bytes.get_u32_le() != crc32fast::hash(&whole[..Self::SIZE - 4]) {
            return Err(Fault::Checksum);
        }
        let kind =
            [Kind::Network, Kind::Weights, Kind::Games, Kind::General].into_iter().find(|kind| kind.tag() == tag);
        if version > kind.map_or(1, Kind::version) {
            return Err(Fault::Newer(version));
        }
        let wanted = length.saturating_add(Self::SIZE as u64);
        if size < wanted {
            return Err(Fault::Cut { found: size, wanted });
        }
        Ok(Self {
            kind: kind.ok_or(Malformed("its kind is unknown"))?,
            version,
            label: GameIdentity { name, rules, former_rules: None },
            length,
            checksum,
        })
    }

    pub fn expect_kind(&self, kinds: &[Kind]) -> Result<(), Fault> {
        if kinds.contains(&self.kind) { Ok(()) } else { Err(Fault::OtherKind { found: self.kind, wanted: kinds[0] }) }
    }

    /// Refuses a file of none of the `kinds`, or of another game.
    pub fn expect(&self, kinds: &[Kind], game: &GameIdentity) -> Result<(), Fault> {
        self.expect_kind(kinds)?;
        if self.label.rules == game.rules || Some(self.label.rules) == game.former_rules {
            Ok(())
        } else if self.label.name.bytes().eq(game.name.bytes().take(NAME_BYTES)) {
            Err(Fault::OtherRules(game.name.clone()))
        } else {
            Err(Fault::OtherGame { found: self.label.name.clone(), wanted: game.name.clone() })
        }
    }
}

/// A file whose header has any `bytes` for its fields, and the right checksum. The rest of them is its content.
#[cfg(any(test, feature = "fuzzing"))]
pub fn with_sound_header(bytes: &[u8]) -> Vec<u8> {
    let mut file = [&MAGIC[..], bytes].concat();
    let content = file.split_off(file.len().min(Header::SIZE - 4));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    [file, content].concat()
}
