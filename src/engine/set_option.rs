//! Checking the value of an option, and applying it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use khanjar_search::resources::{MAX_HASH_MB, MAX_THREADS, ResourceError};
use khanjar_search::search::{Searcher, Skill};
use thiserror::Error;

use super::book::Book;
use super::options::{DEFAULT_OVERHEAD_MS, OptionId, OptionType};
use super::{Engine, elo, get_or_create};
use crate::storage::FileError;
use crate::text::ReadError;
use crate::variants::{Catalogue, LoadReport, UnknownVariant};

const MAX_MULTI_PV: usize = 256;
const MAX_OVERHEAD_MS: usize = 5000;

/// The range of `Skill Level` in Fairy-Stockfish, whose clients do not ask for ours.
const FOREIGN_SKILL: RangeInclusive<i8> = -20..=20;

#[derive(Debug, Error)]
pub enum OptionError {
    #[error("{name} must be a whole number from {} to {}, not '{value}'", range.start(), range.end())]
    Spin { name: &'static str, range: RangeInclusive<usize>, value: String },
    #[error("{name} must be true or false, not '{value}'")]
    Check { name: String, value: String },
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("{0}; the evaluation is unchanged")]
    Evaluation(#[from] FileError),
}

/// What the user should know of an accepted value.
#[derive(Default)]
pub struct OptionWarnings {
    pub variant_files: LoadReport,
    /// Why the file of `EvalFile` does not serve the game that is now played.
    pub unused_eval_file: Option<FileError>,
    pub book: Vec<String>,
}

impl Engine {
    pub fn option_type(&self, option: OptionId) -> OptionType {
        let number = |default, range| OptionType::Spin { default, range };
        let (weakest, strongest) = (usize::from(Skill::MIN.level()), usize::from(Skill::MAX.level()));
        match option {
            OptionId::Threads => number(1, 1..=MAX_THREADS),
            OptionId::Hash => number(Searcher::DEFAULT_HASH_MB, 1..=MAX_HASH_MB),
            OptionId::MultiPv => number(1, 1..=MAX_MULTI_PV),
            OptionId::MoveOverhead => number(DEFAULT_OVERHEAD_MS, 0..=MAX_OVERHEAD_MS),
            OptionId::SkillLevel => number(strongest, weakest..=strongest),
            OptionId::Ponder
            | OptionId::OpeningVariety
            | OptionId::Resign
            | OptionId::Chess960
            | OptionId::AnalyseMode
            | OptionId::ShowWdl
            | OptionId::LimitStrength => OptionType::Check { default: false },
            OptionId::UseNnue | OptionId::OwnBook => OptionType::Check { default: true },
            OptionId::Elo => number(elo::DEFAULT, elo::RANGE),
            OptionId::ClearHash => OptionType::Button,
            OptionId::VariantPath | OptionId::EvalFile | OptionId::BookFile => OptionType::File,
            OptionId::Variant => OptionType::Combo {
                default: Self::DEFAULT_VARIANT,
                choices: self.catalogue.variants().iter().map(|variant| variant.name().to_owned()).collect(),
            },
        }
    }

    /// Sets an option from its text. A refused value changes nothing. Any running job is stopped.
    pub fn set(&mut self, option: OptionId, value: &str) -> Result<OptionWarnings, OptionError> {
        self.stop();
        let (value, mut warnings) = (value.trim(), OptionWarnings::default());
        match self.option_type(option) {
            OptionType::Spin { range, .. } => self.set_spin(option, parse_spin(option, range, value)?)?,
            OptionType::Check { .. } if option == OptionId::Chess960 => {
                warnings.unused_eval_file = self.set_chess960(parse_check(option.name(), value)?);
            }
            OptionType::Check { .. } if option == OptionId::UseNnue => {
                self.set_use_nnue(parse_check(option.name(), value)?)
            }
            OptionType::Check { .. } => self.set_check(option, parse_check(option.name(), value)?),
            OptionType::Button => self.clear_hash(),
            OptionType::File if option == OptionId::EvalFile => {
                self.eval_file.set(unquoted(value), &self.variant)?;
                self.clear_hash();
            }
            OptionType::File if option == OptionId::BookFile => self.load_book(unquoted(value))?,
            OptionType::File => warnings = self.load_variants(unquoted(value))?,
            OptionType::Combo { .. } => warnings.unused_eval_file = self.set_variant(self.catalogue.find(value)?),
        }
        warnings.book = std::mem::take(&mut self.book_warnings);
        Ok(warnings)
    }

    fn set_spin(&mut self, option: OptionId, number: usize) -> Result<(), ResourceError> {
        match option {
            OptionId::Threads if number != self.options.threads => {
                get_or_create(&mut self.searcher()).set_threads(number)?;
                self.options.threads = number;
            }
            OptionId::Hash if number != self.options.hash_mb => {
                match &mut *self.searcher() {
                    Some(searcher) => searcher.set_hash(number)?,
                    unbuilt => *unbuilt = Some(Searcher::with_hash(number)?),
                }
                self.options.hash_mb = number;
            }
            OptionId::MultiPv => self.options.multi_pv = number,
            OptionId::Elo => self.options.elo = number,
            OptionId::MoveOverhead => self.options.move_overhead = Duration::from_millis(number as u64),
            OptionId::SkillLevel => self.options.skill = Skill::new(number as u8).unwrap_or_default(),
            _ => {}
        }
        Ok(())
    }

    /// Turns an option on or off that leaves the rules alone.
    pub fn set_check(&mut self, option: OptionId, on: bool) {
        match option {
            OptionId::Ponder => self.options.ponder = on,
            OptionId::OpeningVariety => self.options.opening_variety = on,
            OptionId::Resign => self.options.resign = on,
            OptionId::AnalyseMode => self.options.analyse_mode = on,
            OptionId::ShowWdl => self.options.show_wdl = on,
            OptionId::LimitStrength => self.options.limit_strength = on,
            OptionId::OwnBook => self.options.own_book = on,
            _ => {}
        }
    }

    fn set_use_nnue(&mut self, on: bool) {
        if std::mem::replace(&mut self.options.use_nnue, on) != on {
            self.clear_hash();
        }
    }

    fn set_chess960(&mut self, on: bool) -> Option<FileError> {
        let has_changed = std::mem::replace(&mut self.options.chess960, on) != on;
        has_changed.then(|| self.set_variant(self.base_variant.clone()))?
    }

    fn load_book(&mut self, path: &str) -> Result<(), ReadError> {
        let (book, encoding_warning) =
            if path.is_empty() { (Book::default(), None) } else { Book::read(Path::new(path))? };
        self.book = book;
        self.book_warnings =
            encoding_warning.into_iter().chain(self.book.switch_to(&self.variant, &self.catalogue)).collect();
        Ok(())
    }

    /// Offers the games of a list of files in place of those of an earlier list; with no path, the games from the start.
    /// A game in progress goes on by its old rules.
    fn load_variants(&mut self, path: &str) -> Result<OptionWarnings, OptionError> {
        let (catalogue, mut variant_files) = if path.is_empty() {
            (self.initial_catalogue.clone(), LoadReport::default())
        } else {
            Catalogue::load(Path::new(path))?
        };
        variant_files.diagnostics.retain(|diagnostic| !diagnostic.concerns_portability());
        self.catalogue = catalogue;
        let game =
            self.catalogue.find(self.base_variant.name()).unwrap_or_else(|_| Self::default_variant(&self.catalogue));
        // A file of another game was no more in use before.
        Ok(OptionWarnings {
            variant_files,
            unused_eval_file: self.switch_variant(game).filter(|error| !error.is_of_other_game()),
            book: Vec::new(),
        })
    }
}

/// A path without the quotes round it. Those of each file in a list stay, for Windows to split it by.
fn unquoted(value: &str) -> &str {
    Some(value.trim_matches('"')).filter(|inner| !cfg!(windows) || !inner.contains('"')).unwrap_or(value)
}

fn parse_spin(option: OptionId, range: RangeInclusive<usize>, value: &str) -> Result<usize, OptionError> {
    let nearest = |level: i8| usize::try_from(level).unwrap_or(0).clamp(*range.start(), *range.end());
    let number = match option {
        OptionId::SkillLevel => value.parse().ok().filter(|level| FOREIGN_SKILL.contains(level)).map(nearest),
        _ => value.parse().ok().filter(|number| range.contains(number)),
    };
    number.ok_or_else(|| OptionError::Spin { name: option.name(), range, value: value.to_owned() })
}

pub fn parse_check(name: &str, value: &str) -> Result<bool, OptionError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(OptionError::Check { name: name.to_owned(), value: value.to_owned() }),
    }
}
