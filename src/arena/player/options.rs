//! The options that an engine offers. Engines ignore a wrong setting in silence, which would spoil a measurement.

use std::ops::RangeInclusive;

use super::error::PlayerError;

/// The option by which an engine is given a file of variants.
pub const VARIANT_PATH: &str = "VariantPath";

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OfferedOptionType {
    Check,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
    Text,
}

impl OfferedOptionType {
    /// Any number, if the bounds are unreadable.
    pub fn between(min: Option<&str>, max: Option<&str>) -> Self {
        let read = |bound: Option<&str>| bound?.parse().ok();
        Self::Spin(read(min).unwrap_or(i64::MIN)..=read(max).unwrap_or(i64::MAX))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferedOption {
    pub name: String,
    pub option_type: OfferedOptionType,
}

impl OfferedOption {
    /// The value as the engine spells it, with `switch` as its words for off and on.
    pub fn spell<'a>(&'a self, value: &'a str, switch: [&'a str; 2]) -> Result<&'a str, PlayerError> {
        let is = |word: &str| word.eq_ignore_ascii_case(value);
        let takes = match &self.option_type {
            OfferedOptionType::Text => return Ok(value),
            OfferedOptionType::Check if is("false") || is("0") => return Ok(switch[0]),
            OfferedOptionType::Check if is("true") || is("1") => return Ok(switch[1]),
            OfferedOptionType::Check => "true or false".to_owned(),
            OfferedOptionType::Spin(range) if value.parse().is_ok_and(|number| range.contains(&number)) => {
                return Ok(value);
            }
            OfferedOptionType::Spin(range) => format!("a number from {} to {}", range.start(), range.end()),
            OfferedOptionType::Combo(choices) => match choices.iter().find(|choice| is(choice)) {
                Some(choice) => return Ok(choice),
                None => format!("one of {}", choices.join(", ")),
            },
        };
        Err(PlayerError::Unsupported(format!("does not take '{value}' for {}, but {takes}", self.name)))
    }
}

#[derive(Default)]
pub struct OfferedOptions(Vec<OfferedOption>);

impl OfferedOptions {
    /// Adds an option, or replaces one that was offered before.
    pub fn add(&mut self, option: OfferedOption) {
        self.0.retain(|known| known.name != option.name);
        self.0.push(option);
    }

    pub fn get(&self, name: &str) -> Option<&OfferedOption> {
        self.0.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn require(&self, name: &str) -> Result<&OfferedOption, PlayerError> {
        self.get(name).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|option| option.name.as_str()).collect();
            let others = if names.is_empty() { "nor any other".into() } else { format!("only {}", names.join(", ")) };
            PlayerError::Unsupported(format!("has no option '{name}', {others}"))
        })
    }
}
