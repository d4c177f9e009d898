//! The options that a user can set, as one table for all protocols.

use std::ops::RangeInclusive;
use std::time::Duration;

use khanjar_search::search::{Searcher, Skill};

use super::elo;

pub const DEFAULT_OVERHEAD_MS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionId {
    Threads,
    Hash,
    ClearHash,
    MultiPv,
    Ponder,
    MoveOverhead,
    SkillLevel,
    OpeningVariety,
    Resign,
    Chess960,
    Variant,
    VariantPath,
    EvalFile,
    AnalyseMode,
    UseNnue,
    ShowWdl,
    LimitStrength,
    Elo,
    OwnBook,
    BookFile,
}

/// The values that an option takes, and the one that it starts with.
pub enum OptionType {
    Spin {
        default: usize,
        range: RangeInclusive<usize>,
    },
    Check {
        default: bool,
    },
    Combo {
        default: &'static str,
        choices: Vec<String>,
    },
    /// None at first.
    File,
    Button,
}

/// The values in force.
#[derive(Clone, Debug)]
pub struct EngineOptions {
    pub threads: usize,
    pub hash_mb: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub skill: Skill,
    pub opening_variety: bool,
    pub resign: bool,
    pub chess960: bool,
    /// Whether every search is at full strength.
    pub analyse_mode: bool,
    /// Otherwise positions are judged by the hand-made terms alone.
    pub use_nnue: bool,
    pub show_wdl: bool,
    /// Whether `elo` takes the place of `skill`.
    pub limit_strength: bool,
    pub elo: usize,
    pub own_book: bool,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mb: Searcher::DEFAULT_HASH_MB,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            skill: Skill::MAX,
            opening_variety: false,
            resign: false,
            chess960: false,
            analyse_mode: false,
            use_nnue: true,
            show_wdl: false,
            limit_strength: false,
            elo: elo::DEFAULT,
            own_book: true,
        }
    }
}

impl EngineOptions {
    pub fn is_full_strength(&self) -> bool {
        self.skill == Skill::MAX && !self.limit_strength
    }
}

impl OptionId {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Threads => "Threads",
            Self::Hash => "Hash",
            Self::ClearHash => "Clear Hash",
            Self::MultiPv => "MultiPV",
            Self::Ponder => "Ponder",
            Self::MoveOverhead => "Move Overhead",
            Self::SkillLevel => "Skill Level",
            Self::OpeningVariety => "Opening Variety",
            Self::Resign => "Resign",
            Self::Chess960 => "UCI_Chess960",
            Self::Variant => "UCI_Variant",
            Self::VariantPath => "VariantPath",
            Self::EvalFile => "EvalFile",
            Self::AnalyseMode => "UCI_AnalyseMode",
            Self::UseNnue => "Use NNUE",
            Self::ShowWdl => "UCI_ShowWDL",
            Self::LimitStrength => "UCI_LimitStrength",
            Self::Elo => "UCI_Elo",
            Self::OwnBook => "OwnBook",
            Self::BookFile => "BookFile",
        }
    }

    /// The one of `offered` that has this name.
    pub fn find(offered: &[Self], name: &str) -> Option<Self> {
        offered.iter().copied().find(|option| Self::same_name(option.name(), name))
    }

    /// Letter case and spacing do not count.
    pub fn same_name(one: &str, other: &str) -> bool {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        plain(one) == plain(other)
    }
}
