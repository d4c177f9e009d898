//! The flags that set up another engine.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Args;

use super::Failure;
use crate::arena::player::{EngineConfig, EngineProtocol, ProcessSettings};
use crate::arena::time_control::parse_some_seconds;
use crate::variants::path_list;

/// For a command that runs one other engine.
#[derive(Args)]
pub struct PeerArgs {
    /// An option for the other engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_option, requires = "peer")]
    pub option: Vec<(String, String)>,
    /// How long the other engine may take over anything that no time limit bounds
    #[arg(long, value_name = "SECONDS", value_parser = parse_some_seconds, default_value = "60", requires = "peer")]
    timeout: Duration,
}

impl PeerArgs {
    pub fn config(
        &self,
        command: &str,
        protocol: Option<EngineProtocol>,
        variant_path: Option<&Path>,
    ) -> Result<EngineConfig, Failure> {
        if self.option.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Variant")) {
            return Err("choose the game with --variant, and not with --option".into());
        }
        // An engine may change its directory.
        let variant_path = variant_path.map(path_list::absolute).transpose()?;
        Ok(EngineConfig { command: command.to_owned(), protocol, options: self.option.clone(), variant_path })
    }

    pub fn process_settings(&self, stop: &Arc<AtomicBool>) -> ProcessSettings {
        ProcessSettings { timeout: self.timeout, stop: Arc::clone(stop), log: None }
    }
}

/// A line break would end the command that carries the text to an engine.
pub fn read_name(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || text.contains(char::is_control) {
        Err("write some text on one line")
    } else {
        Ok(text.into())
    }
}

pub fn read_option(text: &str) -> Result<(String, String), &'static str> {
    let text = read_name(text)?;
    let (name, value) = text.split_once('=').ok_or("write a name and a value, as in Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn read_protocol(text: &str) -> Result<EngineProtocol, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "uci" => Ok(EngineProtocol::Uci),
        "xboard" => Ok(EngineProtocol::XBoard),
        _ => Err("write uci or xboard"),
    }
}
