//! A UCI engine that counts moves.

use khanjar_rules::{Record, Variant};

use super::config::EngineConfig;
use super::error::{PlayerError, excerpt};
use super::process::{Process, ProcessSettings};
use super::uci;

/// Far more than any position has.
const MAX_MOVES: usize = 1 << 20;

/// It answers `go perft` as Stockfish does, with a count for each move and then the total.
pub struct PerftEngine(Process);

impl PerftEngine {
    pub fn start(config: &EngineConfig, variant: &Variant, settings: &ProcessSettings) -> Result<Self, PlayerError> {
        let mut process = Process::start(&config.command, settings)?;
        uci::handshake(&mut process, config, variant.description(), settings.timeout).map_err(|error| match error {
            PlayerError::Refusal(line) => PlayerError::Unsupported(format!("does not speak UCI: {line}")),
            error => error,
        })?;
        Ok(Self(process))
    }

    /// Each move as the engine spells it, with its count.
    pub fn divide(&mut self, record: &Record, depth: u32) -> Result<Vec<(String, u128)>, PlayerError> {
        let (process, mut parts) = (&mut self.0, Vec::new());
        uci::set_position(process, record)?;
        process.send(&format!("go perft {depth}"));
        let mut deadline = process.default_deadline();
        while parts.len() <= MAX_MOVES {
            match parse_line(&process.receive(deadline)?.text) {
                Line::Other => {}
                Line::Total(total)
                    if parts.iter().try_fold(0, |sum, &(_, count)| u128::checked_add(sum, count)) == Some(total) =>
                {
                    return Ok(parts);
                }
                Line::Total(total) => {
                    let complaint =
                        format!("counts {total} in all, and its lines such as 'e2e4: 20' do not add up to that");
                    return Err(PlayerError::Unsupported(complaint));
                }
                Line::Count(mv, count) => {
                    parts.push((mv, count));
                    deadline = process.default_deadline();
                }
                Line::Search => return Err(PlayerError::Unsupported("does not know 'go perft'".to_owned())),
            }
        }
        Err(PlayerError::Unsupported(format!("lists more than {MAX_MOVES} moves")))
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Line {
    Count(String, u128),
    Total(u128),
    /// The engine has taken the command for a search.
    Search,
    Other,
}

fn parse_line(line: &str) -> Line {
    let lower = line.to_ascii_lowercase();
    let words: Vec<_> = lower.split([' ', '\t', ':']).filter(|word| !matches!(*word, "" | "-")).collect();
    match (&words[..], words.iter().skip(1).find_map(|word| word.parse().ok())) {
        (["bestmove", ..] | ["info", "depth", ..], _) => Line::Search,
        (["nodes" | "total", ..], Some(total)) => Line::Total(total),
        ([mv, _], Some(count)) if mv.contains(|letter: char| letter.is_ascii_digit()) => {
            Line::Count(excerpt(line.split([' ', '\t', ':']).next().unwrap_or_default()), count)
        }
        _ => Line::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_layouts_are_read() {
        for line in ["P@e4: 20", "P@e4 20", "P@e4 - 20"] {
            assert_eq!(parse_line(line), Line::Count("P@e4".to_owned(), 20));
        }
        assert_eq!(["Nodes searched: 7", "Total: 7"].map(parse_line), [Line::Total(7), Line::Total(7)]);
        assert_eq!(["Time: 12", "info string 5", ""].map(parse_line), [Line::Other, Line::Other, Line::Other]);
    }
}
