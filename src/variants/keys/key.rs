//! What a key is.

use khanjar_rules::board::Color;

use crate::variants::definition::Definition;
use crate::variants::diagnostic::Problem;
use crate::variants::ini::Word;

/// Applies a value for one side. A key that has no sides is applied for each all the same.
pub type Apply = fn(&mut Definition, Word, Color) -> Result<(), Problem>;

pub struct Key {
    pub name: &'static str,
    /// Whether `White` or `Black` may follow the name.
    pub has_sides: bool,
    pub apply: Apply,
}

pub const fn key(name: &'static str, apply: Apply) -> Key {
    Key { name, has_sides: false, apply }
}

pub const fn sided(name: &'static str, apply: Apply) -> Key {
    Key { name, has_sides: true, apply }
}

pub fn set<T>(field: &mut T, value: Result<T, Problem>) -> Result<(), Problem> {
    value.map(|value| *field = value)
}
