//! What an XBoard engine says that it can do.

use std::collections::HashMap;
use std::time::Duration;

use crate::arena::player::error::PlayerError;
use crate::arena::player::options::{OfferedOption, OfferedOptionType, OfferedOptions};
use crate::arena::player::process::{Deadline, Process};
use crate::arena::player::xshogi;

/// Options that UCI made customary, with the feature and command that stand for each in XBoard.
const STANDARD_OPTIONS: [(&str, &str, &str); 2] = [("Hash", "memory", "memory"), ("Threads", "smp", "cores")];

#[derive(Default)]
pub struct Features {
    values: HashMap<String, String>,
    pub options: OfferedOptions,
    /// The name of an engine that speaks xshogi's protocol instead.
    pub xshogi_engine: Option<String>,
}

impl Features {
    /// Asks for the features. The first version of the protocol has none, and answers with silence.
    pub fn negotiate(&mut self, process: &mut Process, time: Duration) -> Result<(), PlayerError> {
        let mut deadline = Deadline::after(time);
        // Fixed here, or an engine that keeps asking for time would never time out.
        let extended = process.default_deadline();
        process.send("protover 2");
        let mut banner = None;
        loop {
            let line = process.receive(deadline)?.text;
            if xshogi::is_spoken(banner.get_or_insert_with(|| line.clone()), &line) {
                self.xshogi_engine = banner;
                return Ok(());
            }
            let mut is_done = false;
            for (name, value) in line.strip_prefix("feature ").map(split_pairs).unwrap_or_default() {
                let is_refused = matches!((name, value), ("san" | "colors" | "sigint" | "sigterm", "1"));
                process.send(&format!("{} {name}", if is_refused { "rejected" } else { "accepted" }));
                match (name, value) {
                    ("done", "0") => deadline = extended,
                    ("done", _) => is_done = true,
                    _ => {}
                }
                self.note(name, value);
            }
            if is_done {
                return Ok(());
            }
        }
    }

    fn note(&mut self, name: &str, value: &str) {
        if let Some(option) = parse_option(value).filter(|_| name == "option") {
            self.options.add(option);
        }
        if let Some((option, ..)) = STANDARD_OPTIONS.iter().find(|known| (known.1, "1") == (name, value)) {
            self.options.add(OfferedOption {
                name: (*option).to_owned(),
                option_type: OfferedOptionType::Spin(1..=i32::MAX.into()),
            });
        }
        self.values.insert(name.to_owned(), value.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// Whether a feature that is off by default is on.
    pub fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// Whether a feature that is on by default is off.
    pub fn lacks(&self, name: &str) -> bool {
        self.get(name) == Some("0")
    }

    /// The command that sets an option.
    pub fn command_for(&self, name: &str, value: &str) -> Result<String, PlayerError> {
        let option = self.options.require(name)?;
        let value = option.spell(value, ["0", "1"])?;
        Ok(match STANDARD_OPTIONS.iter().find(|(name, feature, _)| *name == option.name && self.has(feature)) {
            Some((.., command)) => format!("{command} {value}"),
            None if value.is_empty() => format!("option {}", option.name),
            None => format!("option {}={value}", option.name),
        })
    }
}

/// The pairs of `a=1 b="two words"`.
fn split_pairs(mut text: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        pairs.push((name.trim(), value));
        text = rest;
    }
    pairs
}

fn parse_option(text: &str) -> Option<OfferedOption> {
    let (name, rest) = text.split_once(" -")?;
    let (kind, values) = rest.split_once(' ').unwrap_or((rest, ""));
    let mut bounds = values.split_whitespace().skip(1);
    let option_type = match kind {
        "check" => OfferedOptionType::Check,
        "spin" | "slider" => OfferedOptionType::between(bounds.next(), bounds.next()),
        "combo" => OfferedOptionType::Combo(
            values.split("///").map(|it| it.trim().trim_start_matches('*').to_owned()).collect(),
        ),
        _ => OfferedOptionType::Text,
    };
    Some(OfferedOption { name: name.to_owned(), option_type })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_become_commands() {
        let mut features = Features::default();
        let line = r#"memory=1 option="Multi-PV Margin -spin 0 0 100"  option="Resign -check 0" myname="A = B" ping=1"#;
        split_pairs(line).into_iter().for_each(|(name, value)| features.note(name, value));
        assert_eq!((features.get("myname"), features.has("ping")), (Some("A = B"), true));

        let command = |name, value| features.command_for(name, value).unwrap_or_else(|error| error.to_string());
        assert_eq!(command("hash", "64"), "memory 64");
        assert_eq!(command("resign", "true"), "option Resign=1");
        assert_eq!(
            command("Multi-PV Margin", "101"),
            "does not take '101' for Multi-PV Margin, but a number from 0 to 100"
        );
        assert_eq!(command("Threads", "2"), "has no option 'Threads', only Hash, Multi-PV Margin, Resign");
    }
}
