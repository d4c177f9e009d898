//! The options that a user can set, as one table for both protocols.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use thiserror::Error;

use super::{Engine, built};
use crate::notation::text::ReadError;
use crate::resources::{MAX_HASH_MB, MAX_THREADS, ResourceError};
use crate::search::{Searcher, Skill};
use crate::storage::FileError;
use crate::variants::{Catalogue, Diagnostic, UnknownVariant};

const MAX_MULTI_PV: usize = 256;
const DEFAULT_OVERHEAD_MS: usize = 20;
const MAX_OVERHEAD_MS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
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
}

/// The values that an option takes, and the one that it starts with.
pub enum Domain {
    Number {
        default: usize,
        range: RangeInclusive<usize>,
    },
    /// Off at first.
    Switch,
    Choice {
        default: &'static str,
        choices: Vec<String>,
    },
    /// None at first.
    File,
    Button,
}

#[derive(Debug, Error)]
pub enum OptionError {
    #[error("{name} must be a whole number from {} to {}, not '{value}'", range.start(), range.end())]
    Number { name: &'static str, range: RangeInclusive<usize>, value: String },
    #[error("{name} must be true or false, not '{value}'")]
    Switch { name: &'static str, value: String },
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("{0}; the evaluation is unchanged")]
    Evaluation(#[from] FileError),
}

/// What the user should know of a value that was taken.
#[derive(Default)]
pub struct Remarks {
    /// Those of a file of variants.
    pub problems: Vec<Diagnostic>,
    /// Why the file of `EvalFile` does not serve the game that is now played.
    pub unused: Option<FileError>,
}

/// The values in force.
#[derive(Clone, Debug)]
pub struct Options {
    pub threads: usize,
    pub hash_mb: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub skill: Skill,
    pub opening_variety: bool,
    pub resign: bool,
    pub chess960: bool,
}

impl Default for Options {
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
        }
    }
}

impl Setting {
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
        }
    }

    /// The one of `offered` that has this name, whatever its letter case and spacing.
    pub fn find(offered: &[Self], name: &str) -> Option<Self> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        offered.iter().copied().find(|setting| plain(setting.name()) == plain(name))
    }
}

impl Engine {
    pub fn domain(&self, setting: Setting) -> Domain {
        let number = |default, range| Domain::Number { default, range };
        let (weakest, strongest) = (usize::from(Skill::MIN.level()), usize::from(Skill::MAX.level()));
        match setting {
            Setting::Threads => number(1, 1..=MAX_THREADS),
            Setting::Hash => number(Searcher::DEFAULT_HASH_MB, 1..=MAX_HASH_MB),
            Setting::MultiPv => number(1, 1..=MAX_MULTI_PV),
            Setting::MoveOverhead => number(DEFAULT_OVERHEAD_MS, 0..=MAX_OVERHEAD_MS),
            Setting::SkillLevel => number(strongest, weakest..=strongest),
            Setting::Ponder | Setting::OpeningVariety | Setting::Resign | Setting::Chess960 => Domain::Switch,
            Setting::ClearHash => Domain::Button,
            Setting::VariantPath | Setting::EvalFile => Domain::File,
            Setting::Variant => Domain::Choice {
                default: Self::FIRST_GAME,
                choices: self.catalogue.variants().iter().map(|variant| variant.name().to_owned()).collect(),
            },
        }
    }

    /// Sets an option from its text. A refused value changes nothing. Any running job is given up.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<Remarks, OptionError> {
        self.halt();
        let (value, mut remarks) = (value.trim(), Remarks::default());
        match self.domain(setting) {
            Domain::Number { range, .. } => self.set_number(setting, parse_number(setting, range, value)?)?,
            Domain::Switch if setting == Setting::Chess960 => {
                remarks.unused = self.set_chess960(parse_switch(setting, value)?);
            }
            Domain::Switch => self.set_switch(setting, parse_switch(setting, value)?),
            Domain::Button => self.clear_hash(),
            Domain::File if setting == Setting::EvalFile => {
                self.evaluation.choose(value.trim_matches('"'), &self.variant)?;
                self.clear_hash();
            }
            Domain::File => remarks = self.load_variants(value.trim_matches('"'))?,
            Domain::Choice { .. } => remarks.unused = self.choose(self.catalogue.find(value)?),
        }
        Ok(remarks)
    }

    fn set_number(&mut self, setting: Setting, number: usize) -> Result<(), ResourceError> {
        match setting {
            Setting::Threads if number != self.options.threads => {
                built(&mut self.searcher()).set_threads(number)?;
                self.options.threads = number;
            }
            Setting::Hash if number != self.options.hash_mb => {
                match &mut *self.searcher() {
                    Some(searcher) => searcher.set_hash(number)?,
                    unbuilt => *unbuilt = Some(Searcher::with_hash(number)?),
                }
                self.options.hash_mb = number;
            }
            Setting::MultiPv => self.options.multi_pv = number,
            Setting::MoveOverhead => self.options.move_overhead = Duration::from_millis(number as u64),
            Setting::SkillLevel => self.options.skill = Skill::new(number as u8).unwrap_or_default(),
            _ => {}
        }
        Ok(())
    }

    /// Turns an option on or off that leaves the rules alone.
    pub fn set_switch(&mut self, setting: Setting, on: bool) {
        match setting {
            Setting::Ponder => self.options.ponder = on,
            Setting::OpeningVariety => self.options.opening_variety = on,
            Setting::Resign => self.options.resign = on,
            _ => {}
        }
    }

    fn set_chess960(&mut self, on: bool) -> Option<FileError> {
        let has_changed = std::mem::replace(&mut self.options.chess960, on) != on;
        has_changed.then(|| self.choose(self.chosen.clone()))?
    }

    /// Offers the games of a file in place of those of an earlier one; with no path, the games from the start.
    /// A game in progress goes on by its old rules.
    fn load_variants(&mut self, path: &str) -> Result<Remarks, OptionError> {
        let (catalogue, problems) = if path.is_empty() {
            (self.first_catalogue.clone(), Vec::new())
        } else {
            Catalogue::load(Path::new(path))?
        };
        self.catalogue = catalogue;
        let game = self.catalogue.find(self.chosen.name()).unwrap_or_else(|_| Self::first_game(&self.catalogue));
        // A file of another game was no more in use before.
        Ok(Remarks { problems, unused: self.adopt(game).filter(|error| !error.is_of_other_game()) })
    }
}

fn parse_number(setting: Setting, range: RangeInclusive<usize>, value: &str) -> Result<usize, OptionError> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| OptionError::Number { name: setting.name(), range, value: value.to_owned() })
}

fn parse_switch(setting: Setting, value: &str) -> Result<bool, OptionError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(OptionError::Switch { name: setting.name(), value: value.to_owned() }),
    }
}
