//! How people and other programs spell the names of games.

/// By Khanjar's name, the [folded](fold) spellings of lichess, pychess, python-chess, cutechess and XBoard that
/// differ from it.
const ALIASES: [(&str, &[&str]); 10] = [
    ("chess", &["standard", "normal", "classical", "fromposition", "illegal"]),
    ("fischerandom", &["chess960", "fischerrandom", "frc"]),
    ("caparandom", &["capablanca960"]),
    ("3check", &["threecheck"]),
    ("cambodian", &["oukchaktrang", "ouk"]),
    ("seirawan", &["schess"]),
    ("kingofthehill", &["koth"]),
    ("racingkings", &["racing", "race"]),
    ("atomic", &["atom"]),
    ("crazyhouse", &["house", "zh"]),
];

/// A name in lower case, without what separates its words.
pub fn fold(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| letter.is_whitespace() || "-_'’".contains(letter), "")
}

/// A folded name without a last word "chess".
pub fn stem(folded: &str) -> &str {
    folded.strip_suffix("chess").filter(|stem| !stem.is_empty()).unwrap_or(folded)
}

/// Khanjar's name for the game that another program calls `folded`.
pub fn canonical(folded: &str) -> Option<&'static str> {
    ALIASES
        .iter()
        .find(|(_, aliases)| aliases.contains(&folded) || aliases.contains(&stem(folded)))
        .map(|&(name, _)| name)
}
