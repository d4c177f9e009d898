//! The referee's side of UCI.

use std::time::Duration;

use khanjar_rules::notation::{coordinates, fen};
use khanjar_rules::{Description, Position, Record};
use khanjar_search::eval::Score;

use super::config::EngineConfig;
use super::driver::{Action, Driver, EngineOutput, MoveRequest, ReportedSearch, is_standard_start, mate_score};
use super::error::{PlayerError, excerpt};
use super::options::{OfferedOption, OfferedOptionType, OfferedOptions, VARIANT_PATH};
use super::process::{Deadline, Process};
use crate::arena::time_control::SearchLimit;

const VARIANT: &str = "UCI_Variant";
const CHESS960: &str = "UCI_Chess960";
const EVAL_FILE: &str = "EvalFile";

#[derive(Default)]
struct UciDriver {
    name: Option<String>,
    options: OfferedOptions,
}

pub fn handshake(
    process: &mut Process,
    config: &EngineConfig,
    game: &Description,
    time: Duration,
) -> Result<Box<dyn Driver>, PlayerError> {
    let mut uci = UciDriver::default();
    uci.identify(process, Deadline::after(time))?;
    if let Some(path) = config.variant_path.as_ref().filter(|_| uci.options.get(VARIANT_PATH).is_some()) {
        uci.set(process, VARIANT_PATH, &path.to_string_lossy())?;
    }
    // An evaluation belongs to a game, so only after that is chosen can an engine say whether it fits.
    let (late, early): (Vec<_>, Vec<_>) =
        config.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case(EVAL_FILE));
    for (name, value) in early {
        uci.set(process, name, value)?;
    }
    if uci.options.get(VARIANT_PATH).is_some() {
        // A file of variants lengthens the list.
        uci.identify(process, process.default_deadline())?;
    }
    uci.choose_variant(process, game)?;
    for (name, value) in late {
        uci.set(process, name, value)?;
    }
    process.ask("isready", "readyok", check_file_is_used)?;
    Ok(Box::new(uci))
}

/// UCI has no word for the refusal of a file. These are Khanjar's.
fn check_file_is_used(line: &str) -> Result<(), PlayerError> {
    let refusal = line.strip_prefix("info string ").filter(|message| message.starts_with("cannot use "));
    refusal.map_or(Ok(()), |message| Err(PlayerError::Unsupported(excerpt(message))))
}

impl UciDriver {
    fn identify(&mut self, process: &mut Process, mut deadline: Deadline) -> Result<(), PlayerError> {
        process.send("uci");
        loop {
            let line = process.receive(deadline)?.text;
            if line == "uciok" {
                return Ok(());
            } else if let Some(name) = line.strip_prefix("id name ") {
                // Only once, or an engine that repeats its name would never time out.
                if self.name.replace(name.trim().to_owned()).is_none() {
                    deadline = process.default_deadline();
                }
            } else if let Some(option) = parse_option(&line) {
                self.options.add(option);
            } else if self.name.is_none() && (line.starts_with("Error (") || line.starts_with("Illegal move")) {
                // So an XBoard engine answers a command that it does not know.
                return Err(PlayerError::Refusal(excerpt(&line)));
            }
        }
    }

    fn set(&self, process: &mut Process, name: &str, value: &str) -> Result<(), PlayerError> {
        let option = self.options.require(name)?;
        let value = option.spell(value, ["false", "true"])?;
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        process.send(&format!("setoption name {}{value}", option.name));
        Ok(())
    }

    fn choose_variant(&self, process: &mut Process, game: &Description) -> Result<(), PlayerError> {
        let castles_onto_rook = game.castles_onto_rook && self.set(process, CHESS960, "true").is_ok();
        // These two are part of the protocol, and need no option of their own.
        let is_standard = game.name == "chess" || (game.name == "fischerandom" && castles_onto_rook);
        match self.set(process, VARIANT, &game.name) {
            Err(_) if !is_standard => {
                Err(PlayerError::Unsupported(format!("does not offer the variant {}", game.name)))
            }
            _ => Ok(()),
        }
    }
}

impl Driver for UciDriver {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn start_game(&mut self, process: &mut Process, _: &Position, _: SearchLimit) -> Result<(), PlayerError> {
        process.send("ucinewgame");
        synchronise(process)
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest) -> Result<String, PlayerError> {
        set_position(process, request.record)?;
        Ok(format!("go {}", limit_words(request)))
    }

    fn parse_output(&mut self, position: &Position, line: &str) -> Result<EngineOutput, PlayerError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["info", ref words @ ..] => {
                Ok(parse_info(position, words).map_or(EngineOutput::Nothing, EngineOutput::ReportedSearch))
            }
            ["bestmove", ref words @ ..] => {
                let mv = coordinates::parse(position, &excerpt(words.first().unwrap_or(&"")));
                mv.map(|mv| EngineOutput::Action(Action::Move(mv)))
                    .map_err(|cause| PlayerError::IllegalMove(cause.to_string()))
            }
            _ => Ok(EngineOutput::Nothing),
        }
    }
}

pub fn set_position(process: &mut Process, record: &Record) -> Result<(), PlayerError> {
    let (start, moves) = (record.start(), record.moves());
    let origin = if is_standard_start(start) { "startpos".to_owned() } else { format!("fen {}", fen::format(start)) };
    let line = coordinates::format_line(start.description(), moves);
    process.send(&format!("position {origin}{}{line}", if moves.is_empty() { "" } else { " moves " }));
    synchronise(process)
}

pub fn synchronise(process: &mut Process) -> Result<(), PlayerError> {
    process.ask("isready", "readyok", |_| Ok(()))
}

fn limit_words(request: &MoveRequest) -> String {
    // Many engines take a time of 0 for no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    match request.limit {
        SearchLimit::Clock(_) => {
            let [white, black] = request.clocks.map(|clock| milliseconds(clock.remaining));
            let [white_increment, black_increment] = request.clocks.map(|clock| clock.increment.as_millis());
            let moves_to_go = request.clocks[request.record.position().side().index()].moves_to_go;
            let period = moves_to_go.map_or_else(String::new, |moves| format!(" movestogo {moves}"));
            format!("wtime {white} btime {black} winc {white_increment} binc {black_increment}{period}")
        }
        SearchLimit::MoveTime(time) => format!("movetime {}", milliseconds(time)),
        SearchLimit::Nodes(nodes) => format!("nodes {nodes}"),
        SearchLimit::Depth(depth) => format!("depth {depth}"),
    }
}

pub fn word_after<'t>(words: &[&'t str], key: &str) -> Option<&'t str> {
    words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1])
}

fn parse_option(line: &str) -> Option<OfferedOption> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let words: Vec<_> = rest.split_whitespace().collect();
    let option_type = match *words.first()? {
        "check" => OfferedOptionType::Check,
        "spin" => OfferedOptionType::between(word_after(&words, "min"), word_after(&words, "max")),
        "combo" => OfferedOptionType::Combo(
            words.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect(),
        ),
        _ => OfferedOptionType::Text,
    };
    Some(OfferedOption { name: name.trim().to_owned(), option_type })
}

/// The score of the best line, from the words of an `info`.
fn parse_info(position: &Position, words: &[&str]) -> Option<ReportedSearch> {
    let words = words.split(|&word| word == "string").next()?;
    let number = |key| word_after(words, key)?.parse::<i32>().ok();
    let score = number("cp").map(Score::from_centipawns).or_else(|| number("mate").map(mate_score))?;
    let depth = number("depth").map_or(0, i32::unsigned_abs);
    let nodes = word_after(words, "nodes").and_then(|nodes| nodes.parse().ok());
    let best_move = word_after(words, "pv").and_then(|text| coordinates::parse(position, text).ok());
    number("multipv").is_none_or(|rank| rank <= 1).then_some(ReportedSearch { score, depth, nodes, best_move })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_with_their_values() {
        let option_type = |line| parse_option(line).map(|option| (option.name, option.option_type)).unwrap();
        let level = option_type("option name Skill Level type spin default 20 min -20 max 20");
        assert_eq!(level, ("Skill Level".into(), OfferedOptionType::Spin(-20..=20)));
        let style = option_type("option name Style type combo default Solid var Solid var Very Risky");
        assert_eq!(style.1, OfferedOptionType::Combo(vec!["Solid".into(), "Very Risky".into()]));
    }

    #[test]
    fn only_the_best_line_gives_the_score() {
        let start = fen::start_position(&crate::variants::Catalogue::shipped().find("chess").unwrap()).unwrap();
        let (nodes, best_move) = (Some(9), coordinates::parse(&start, "e2e4").ok());
        let info = |line: &str| parse_info(&start, &line.split(' ').collect::<Vec<_>>());
        assert_eq!(
            info("depth 7 score cp -31 nodes 9 pv e2e4"),
            Some(ReportedSearch { score: Score::from_centipawns(-31), depth: 7, nodes, best_move })
        );
        assert_eq!(info("multipv 1 score mate -3").unwrap().score.mate_in(), Some(-3));
        assert_eq!(info("depth 7 multipv 2 score cp 5"), None);
        assert_eq!(info("string score cp 5"), None);
    }
}
