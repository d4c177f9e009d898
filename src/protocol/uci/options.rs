//! The options that each dialect offers, and what it calls them.

use super::dialect::Dialect;
use crate::engine::OptionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UciOption {
    Engine(OptionId),
    /// Turns UCI into [`Dialect::Cyclone`].
    Cyclone,
    /// Whether the clocks of UCCI are in milliseconds, and not in seconds.
    UseMillisec,
}

const LISTED: [OptionId; 17] = [
    OptionId::Threads,
    OptionId::Hash,
    OptionId::ClearHash,
    OptionId::MultiPv,
    OptionId::Ponder,
    OptionId::MoveOverhead,
    OptionId::SkillLevel,
    OptionId::LimitStrength,
    OptionId::Elo,
    OptionId::ShowWdl,
    OptionId::OpeningVariety,
    OptionId::OwnBook,
    OptionId::BookFile,
    OptionId::Chess960,
    OptionId::Variant,
    OptionId::VariantPath,
    OptionId::EvalFile,
];

/// Clients that were written for Stockfish send these without looking at the list.
const UNLISTED: [OptionId; 2] = [OptionId::AnalyseMode, OptionId::UseNnue];

impl UciOption {
    pub fn listed(dialect: Dialect) -> impl Iterator<Item = Self> {
        let (own, is_uci) = match dialect {
            Dialect::Uci | Dialect::Cyclone => (Some(Self::Cyclone), true),
            Dialect::Usi => (None, false),
            Dialect::Ucci => (Some(Self::UseMillisec), false),
        };
        LISTED
            .into_iter()
            .filter(move |id| is_uci || ![OptionId::Chess960, OptionId::ShowWdl].contains(id))
            .map(Self::Engine)
            .chain(own)
    }

    /// By its name in the dialect or in UCI, whatever the letter case and spacing.
    pub fn find(dialect: Dialect, name: &str) -> Option<Self> {
        let mut known = Self::listed(dialect).chain(UNLISTED.map(Self::Engine));
        known.find(|option| {
            [dialect, Dialect::Uci].iter().any(|&dialect| OptionId::same_name(&option.name(dialect), name))
        })
    }

    pub fn name(self, dialect: Dialect) -> String {
        let id = match self {
            Self::Engine(id) => id,
            Self::Cyclone => return "Cyclone Dialect".into(),
            Self::UseMillisec => return "usemillisec".into(),
        };
        let one_word = id.name().replace(' ', "_");
        match (dialect, id) {
            (Dialect::Uci | Dialect::Cyclone, _) => id.name().into(),
            (Dialect::Usi, OptionId::Hash | OptionId::Ponder | OptionId::MultiPv | OptionId::OwnBook) => {
                format!("USI_{one_word}")
            }
            (Dialect::Usi, _) => one_word.replace("UCI_", "USI_"),
            (Dialect::Ucci, OptionId::Hash) => "hashsize".into(),
            (Dialect::Ucci, OptionId::OwnBook) => "usebook".into(),
            (Dialect::Ucci, OptionId::BookFile) => "bookfiles".into(),
            (Dialect::Ucci, OptionId::ClearHash) => "newgame".into(),
            (Dialect::Ucci, OptionId::Threads | OptionId::Ponder) => one_word.to_ascii_lowercase(),
            (Dialect::Ucci, _) => one_word,
        }
    }
}
