//! The flags that describe the two engines of a match.

use std::path::Path;

use clap::Args;

use crate::arena::player::{EngineConfig, EngineProtocol};
use crate::cli::Failure;
use crate::variants::path_list;

/// A value for both engines or, after `1:` or `2:`, for one.
#[derive(Clone)]
struct ForEngine<T> {
    only: Option<usize>,
    value: T,
}

impl<T> ForEngine<T> {
    fn parse(text: &str, read: fn(&str) -> Result<T, &'static str>) -> Result<Self, &'static str> {
        let (only, text) = match text.split_once(':') {
            Some(("1", rest)) => (Some(0), rest),
            Some(("2", rest)) => (Some(1), rest),
            _ => (None, text),
        };
        Ok(Self { only, value: read(text.trim())? })
    }
}

fn values_for<T: Clone>(engine: usize, flags: &[ForEngine<T>]) -> Vec<T> {
    flags.iter().filter(|flag| flag.only.is_none_or(|only| only == engine)).map(|flag| flag.value.clone()).collect()
}

#[derive(Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// The command that starts an engine; give two. Results are told from the side of the first
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,
    /// An option for both engines or, after 1: or 2:, for one
    #[arg(long, value_name = "[N:]NAME=VALUE", value_parser = |text: &str| ForEngine::parse(text, read_option))]
    option: Vec<ForEngine<(String, String)>>,
    /// What to call an engine [default: its own name]
    #[arg(long, value_name = "N:NAME", value_parser = |text: &str| ForEngine::parse(text, read_name))]
    name: Vec<ForEngine<String>>,
    /// uci or xboard [default: the first of these that the engine answers]
    #[arg(long, value_name = "[N:]NAME", value_parser = |text: &str| ForEngine::parse(text, read_protocol))]
    protocol: Vec<ForEngine<EngineProtocol>>,
}

impl EngineArgs {
    pub fn configs(&self, variant_path: Option<&Path>) -> Result<[EngineConfig; 2], Failure> {
        if self.engine.len() != 2 {
            return Err(format!("a match needs --engine twice, and has {}", self.engine.len()).into());
        }
        // An engine may change its directory.
        let variant_path = variant_path.map(path_list::absolute).transpose()?;
        Ok([0, 1].map(|engine| EngineConfig {
            command: self.engine[engine].clone(),
            protocol: values_for(engine, &self.protocol).pop(),
            options: values_for(engine, &self.option),
            variant_path: variant_path.clone(),
        }))
    }

    /// The names in the PGN, which differ even if the engines' `own` do not.
    pub fn names(&self, own: [String; 2]) -> [String; 2] {
        let names = [0, 1].map(|engine| values_for(engine, &self.name).pop().unwrap_or_else(|| own[engine].clone()));
        if names[0] == names[1] { [1, 2].map(|number| format!("{} #{number}", names[0])) } else { names }
    }

    /// The options as they would be typed for each engine alone.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        (0..2).flat_map(|engine| {
            let options = values_for(engine, &self.option).into_iter();
            options.map(move |(name, value)| format!("{}:{name}={value}", engine + 1))
        })
    }
}

/// A line break would end the command that carries the text to an engine.
fn read_name(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || text.contains(char::is_control) {
        Err("write some text on one line")
    } else {
        Ok(text.into())
    }
}

fn read_option(text: &str) -> Result<(String, String), &'static str> {
    let text = read_name(text)?;
    let (name, value) = text.split_once('=').ok_or("write a name and a value, as in Hash=64 or 2:Threads=4")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn read_protocol(text: &str) -> Result<EngineProtocol, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "uci" => Ok(EngineProtocol::Uci),
        "xboard" => Ok(EngineProtocol::XBoard),
        _ => Err("write uci or xboard, after 1: or 2: for one engine"),
    }
}
