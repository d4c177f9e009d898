//! The flags that describe the engines of a match.

use std::path::Path;

use clap::Args;

use crate::arena::crosstable::MAX_PLAYERS;
use crate::arena::player::{EngineConfig, EngineProtocol};
use crate::arena::scoresheet::Encounter;
use crate::arena::time_control::SearchLimit;
use crate::cli::Failure;
use crate::cli::engine_args::{read_name, read_option, read_protocol};
use crate::variants::path_list;

/// A value for all engines or, after a number and a colon, for one.
#[derive(Clone)]
struct ForEngine<T> {
    /// Counted from 1.
    only: Option<usize>,
    value: T,
}

impl<T> ForEngine<T> {
    fn parse(text: &str, read: fn(&str) -> Result<T, &'static str>) -> Result<Self, &'static str> {
        let numbered = text.split_once(':').and_then(|(number, rest)| Some((Some(number.parse().ok()?), rest)));
        let (only, text) = numbered.unwrap_or((None, text));
        Ok(Self { only, value: read(text.trim())? })
    }
}

fn values_for<T: Clone>(engine: usize, flags: &[ForEngine<T>]) -> Vec<T> {
    flags.iter().filter(|flag| flag.only.is_none_or(|only| only == engine + 1)).map(|flag| flag.value.clone()).collect()
}

fn numbers<T>(flags: &[ForEngine<T>]) -> impl Iterator<Item = usize> {
    flags.iter().filter_map(|flag| flag.only)
}

#[derive(Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// The command that starts an engine. Two play a match, told from the side of the first, and more a round robin
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,
    /// The first engine plays each of the others, and they do not play each other
    #[arg(long)]
    gauntlet: bool,
    /// An option for all engines or, after 1: or 2: and so on, for one
    #[arg(long, value_name = "[N:]NAME=VALUE", value_parser = |text: &str| ForEngine::parse(text, read_option))]
    option: Vec<ForEngine<(String, String)>>,
    /// An engine's own tc, movetime, nodes or depth, for odds: 2:tc=5+0.05 or 3:nodes=1000
    #[arg(long, value_name = "N:KIND=VALUE", value_parser = |text: &str| ForEngine::parse(text, str::parse::<SearchLimit>))]
    limit: Vec<ForEngine<SearchLimit>>,
    /// What to call an engine [default: its own name]
    #[arg(long, value_name = "N:NAME", value_parser = |text: &str| ForEngine::parse(text, read_name))]
    name: Vec<ForEngine<String>>,
    /// uci or xboard [default: the first of these that the engine answers]
    #[arg(long, value_name = "[N:]NAME", value_parser = |text: &str| ForEngine::parse(text, read_protocol))]
    protocol: Vec<ForEngine<EngineProtocol>>,
}

impl EngineArgs {
    pub fn configs(&self, variant_path: Option<&Path>) -> Result<Vec<EngineConfig>, Failure> {
        let count = self.engine.len();
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(format!("a match needs --engine from twice to {MAX_PLAYERS} times, and has {count}").into());
        }
        let named = numbers(&self.option).chain(numbers(&self.limit)).chain(numbers(&self.name));
        if let Some(number) = named.chain(numbers(&self.protocol)).find(|number| !(1..=count).contains(number)) {
            return Err(format!("there is no engine {number}: they are numbered from 1 to {count}").into());
        }
        // An engine may change its directory.
        let variant_path = variant_path.map(path_list::absolute).transpose()?;
        let config = |(engine, command): (usize, &String)| EngineConfig {
            command: command.clone(),
            protocol: values_for(engine, &self.protocol).pop(),
            options: values_for(engine, &self.option),
            variant_path: variant_path.clone(),
        };
        Ok(self.engine.iter().enumerate().map(config).collect())
    }

    pub fn encounters(&self) -> Vec<Encounter> {
        let firsts = 0..if self.gauntlet { 1 } else { self.engine.len() };
        firsts.flat_map(|first| (first + 1..self.engine.len()).map(move |second| [first, second])).collect()
    }

    pub fn limits(&self, common: SearchLimit) -> Vec<SearchLimit> {
        (0..self.engine.len()).map(|engine| values_for(engine, &self.limit).pop().unwrap_or(common)).collect()
    }

    /// The names in the PGN, which differ even if the engines' `own` do not.
    pub fn names(&self, own: Vec<String>) -> Vec<String> {
        let given =
            own.into_iter().enumerate().map(|(engine, own)| values_for(engine, &self.name).pop().unwrap_or(own));
        let mut names: Vec<_> = given.map(|name| name.replace(char::is_whitespace, " ")).collect();
        while let Some(name) =
            names.iter().find(|&name| names.iter().filter(|&other| other == name).count() > 1).cloned()
        {
            (1..)
                .zip(&mut names)
                .filter(|(_, own)| **own == name)
                .for_each(|(number, own)| *own += &format!(" #{number}"));
        }
        names
    }

    /// The options and limits as they would be typed for each engine alone.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        let own = (0..self.engine.len()).flat_map(|engine| {
            let options = values_for(engine, &self.option).into_iter().map(|(name, value)| format!("{name}={value}"));
            let limit = values_for(engine, &self.limit).pop().map(|limit| limit.to_string());
            options.chain(limit).map(move |setting| format!("{}:{setting}", engine + 1))
        });
        own.chain(self.gauntlet.then(|| "gauntlet".to_owned()))
    }
}
