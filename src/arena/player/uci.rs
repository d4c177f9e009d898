//! The referee's side of UCI.

use std::time::Duration;

use super::fault::excerpt;
use super::options::{Accepts, Offer, Offers, VARIANT_PATH};
use super::process::{Process, Wait};
use super::{Dialogue, Entrant, Fault, Heard, Opinion, Turn, mate_score};
use crate::arena::limit::Limit;
use crate::eval::Score;
use crate::games::{Description, Position};
use crate::notation::{coordinates, fen};

const VARIANT: &str = "UCI_Variant";
const CHESS960: &str = "UCI_Chess960";
const EVAL_FILE: &str = "EvalFile";

#[derive(Default)]
struct Uci {
    name: Option<String>,
    offers: Offers,
}

pub fn greet(
    process: &mut Process,
    entrant: &Entrant,
    game: &Description,
    time: Duration,
) -> Result<Box<dyn Dialogue>, Fault> {
    let mut uci = Uci::default();
    uci.identify(process, Wait::of(time))?;
    if let Some(path) = entrant.variant_path.as_ref().filter(|_| uci.offers.get(VARIANT_PATH).is_some()) {
        uci.set(process, VARIANT_PATH, &path.to_string_lossy())?;
    }
    // An evaluation belongs to a game, so only after that is chosen can an engine say whether it fits.
    let (late, early): (Vec<_>, Vec<_>) =
        entrant.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case(EVAL_FILE));
    for (name, value) in early {
        uci.set(process, name, value)?;
    }
    if uci.offers.get(VARIANT_PATH).is_some() {
        // A file of variants lengthens the list.
        uci.identify(process, process.patience())?;
    }
    uci.choose_variant(process, game)?;
    for (name, value) in late {
        uci.set(process, name, value)?;
    }
    process.ask("isready", "readyok", check_file_is_used)?;
    Ok(Box::new(uci))
}

/// UCI has no word for the refusal of a file. These are Khanjar's.
fn check_file_is_used(line: &str) -> Result<(), Fault> {
    let refusal = line.strip_prefix("info string ").filter(|message| message.starts_with("cannot use "));
    refusal.map_or(Ok(()), |message| Err(Fault::Unfit(excerpt(message))))
}

impl Uci {
    fn identify(&mut self, process: &mut Process, mut wait: Wait) -> Result<(), Fault> {
        process.send("uci");
        loop {
            let line = process.receive(wait)?.text;
            if line == "uciok" {
                return Ok(());
            } else if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(excerpt(name.trim()));
                wait = process.patience();
            } else if let Some(offer) = parse_offer(&line) {
                self.offers.add(offer);
            } else if self.name.is_none() && (line.starts_with("Error (") || line.starts_with("Illegal move")) {
                // So an XBoard engine answers a command that it does not know.
                return Err(Fault::Refusal(excerpt(&line)));
            }
        }
    }

    fn set(&self, process: &mut Process, name: &str, value: &str) -> Result<(), Fault> {
        let offer = self.offers.require(name)?;
        let value = offer.spell(value, ["false", "true"])?;
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        process.send(&format!("setoption name {}{value}", offer.name));
        Ok(())
    }

    fn choose_variant(&self, process: &mut Process, game: &Description) -> Result<(), Fault> {
        let castles_onto_rook = game.castles_onto_rook && self.set(process, CHESS960, "true").is_ok();
        // These two are part of the protocol, and need no option of their own.
        let is_standard = game.name == "chess" || (game.name == "fischerandom" && castles_onto_rook);
        match self.set(process, VARIANT, &game.name) {
            Err(_) if !is_standard => Err(Fault::Unfit(format!("does not offer the variant {}", game.name))),
            _ => Ok(()),
        }
    }
}

impl Dialogue for Uci {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn start_game(&mut self, process: &mut Process, _: &Position, _: Limit) -> Result<(), Fault> {
        process.send("ucinewgame");
        synchronise(process)
    }

    fn prepare(&mut self, process: &mut Process, turn: &Turn) -> Result<String, Fault> {
        let (start, moves) = (turn.record.start(), turn.record.moves());
        let origin = if fen::is_start(start) { "startpos".to_owned() } else { format!("fen {}", fen::format(start)) };
        let line = coordinates::format_line(start.description(), moves);
        process.send(&format!("position {origin}{}{line}", if moves.is_empty() { "" } else { " moves " }));
        synchronise(process)?;
        Ok(format!("go {}", limit_words(turn)))
    }

    fn hear(&mut self, position: &Position, line: &str) -> Result<Heard, Fault> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["info", ref words @ ..] => Ok(parse_opinion(words).map_or(Heard::Nothing, Heard::Opinion)),
            ["bestmove", ref words @ ..] => {
                let mv = coordinates::parse(position, &excerpt(words.first().unwrap_or(&"")));
                mv.map(Heard::Move).map_err(|cause| Fault::IllegalMove(cause.to_string()))
            }
            _ => Ok(Heard::Nothing),
        }
    }
}

pub fn synchronise(process: &mut Process) -> Result<(), Fault> {
    process.ask("isready", "readyok", |_| Ok(()))
}

fn limit_words(turn: &Turn) -> String {
    // Many engines take a time of 0 for no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    match turn.limit {
        Limit::Clock(control) => {
            let [white, black] = turn.clocks.map(|clock| milliseconds(clock.remaining));
            let increment = control.increment.as_millis();
            let moves_to_go = turn.clocks[turn.record.position().side().index()].moves_to_go;
            let period = moves_to_go.map_or_else(String::new, |moves| format!(" movestogo {moves}"));
            format!("wtime {white} btime {black} winc {increment} binc {increment}{period}")
        }
        Limit::MoveTime(time) => format!("movetime {}", milliseconds(time)),
        Limit::Nodes(nodes) => format!("nodes {nodes}"),
        Limit::Depth(depth) => format!("depth {depth}"),
    }
}

pub fn word_after<'t>(words: &[&'t str], key: &str) -> Option<&'t str> {
    words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1])
}

fn parse_offer(line: &str) -> Option<Offer> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let words: Vec<_> = rest.split_whitespace().collect();
    let accepts = match *words.first()? {
        "check" => Accepts::Switch,
        "spin" => Accepts::between(word_after(&words, "min"), word_after(&words, "max")),
        "combo" => Accepts::OneOf(words.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect()),
        _ => Accepts::Anything,
    };
    Some(Offer { name: name.trim().to_owned(), accepts })
}

/// The score of the best line, from the words of an `info`.
fn parse_opinion(words: &[&str]) -> Option<Opinion> {
    let words = words.split(|&word| word == "string").next()?;
    let number = |key| word_after(words, key)?.parse::<i32>().ok();
    let score = number("cp").map(Score::estimate).or_else(|| number("mate").map(mate_score))?;
    let depth = number("depth").map_or(0, i32::unsigned_abs);
    number("multipv").is_none_or(|rank| rank <= 1).then_some(Opinion { score, depth })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_with_their_values() {
        let accepts = |line| parse_offer(line).map(|offer| (offer.name, offer.accepts)).unwrap();
        let level = accepts("option name Skill Level type spin default 20 min -20 max 20");
        assert_eq!(level, ("Skill Level".into(), Accepts::Number(-20..=20)));
        let style = accepts("option name Style type combo default Solid var Solid var Very Risky");
        assert_eq!(style.1, Accepts::OneOf(vec!["Solid".into(), "Very Risky".into()]));
    }

    #[test]
    fn only_the_best_line_gives_the_score() {
        let opinion = |line: &str| parse_opinion(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(opinion("depth 7 score cp -31 pv e2e4"), Some(Opinion { score: Score::estimate(-31), depth: 7 }));
        assert_eq!(opinion("multipv 1 score mate -3").unwrap().score.mate_in(), Some(-3));
        assert_eq!(opinion("depth 7 multipv 2 score cp 5"), None);
        assert_eq!(opinion("string score cp 5"), None);
    }
}
