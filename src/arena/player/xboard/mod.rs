//! The referee's side of the XBoard protocol. The engine is kept in force mode, and sent `go` for each move.

mod features;

use std::time::Duration;

use self::features::Features;
use super::fault::excerpt;
use super::options::VARIANT_PATH;
use super::process::Process;
use super::{Dialogue, Entrant, Fault, GREETING_TIME, Heard, Opinion, Turn, mate_score};
use crate::arena::limit::{Limit, TimeControl};
use crate::board::Color;
use crate::eval::Score;
use crate::games::{Description, Position};
use crate::notation::pgn::RESULTS;
use crate::notation::xboard::MATE;
use crate::notation::{fen, san, xboard as dialect};

/// The seconds a move that keep the clock out of a search to a depth.
const AMPLE_SECONDS: u32 = 10_000;

#[derive(Default)]
struct XBoard {
    features: Features,
    pings: u32,
    /// The moves of the game that the engine has on its board.
    moves_known: usize,
    /// The first leg of a move whose second is still to come.
    first_leg: String,
}

pub fn greet(
    process: &mut Process,
    entrant: &Entrant,
    game: &Description,
    time: Duration,
) -> Result<Box<dyn Dialogue>, Fault> {
    let mut xboard = XBoard::default();
    process.send("xboard");
    match xboard.features.negotiate(process, time.min(GREETING_TIME)) {
        // An old engine never says that it is done.
        Err(Fault::Hang { .. }) if entrant.protocol.is_some() || !xboard.features.is_empty() => {}
        negotiated => negotiated?,
    }
    let path = entrant.variant_path.as_ref().filter(|_| xboard.features.offers.get(VARIANT_PATH).is_some());
    let path = path.map(|path| (VARIANT_PATH.to_owned(), path.to_string_lossy().into_owned()));
    let options: Vec<_> = path.iter().chain(&entrant.options).collect();
    for (name, value) in &options {
        process.send(&xboard.features.command_for(name, value)?);
    }

    // The list of variants came before any file of them, and has no reason to name a game that XBoard cannot show.
    let has_file = options.iter().any(|(name, _)| name.eq_ignore_ascii_case(VARIANT_PATH));
    let may_know_more = has_file || !dialect::can_carry(game);
    let name = dialect::variant_name(game);
    let is_listed = |list: &str| list.split(',').any(|listed| listed.trim() == name);
    if !may_know_more && !is_listed(xboard.features.get("variants").unwrap_or("normal")) {
        return Err(Fault::Unfit(format!("does not offer the variant {name}")));
    }
    Ok(Box::new(xboard))
}

impl XBoard {
    /// Waits until the engine has dealt with all that it was sent, if it can tell.
    fn synchronise(&mut self, process: &mut Process, notice: fn(&str) -> Result<(), Fault>) -> Result<(), Fault> {
        self.pings += 1;
        let pings = self.pings;
        if self.features.has("ping") {
            process.ask(&format!("ping {pings}"), &format!("pong {pings}"), notice)
        } else {
            Ok(())
        }
    }

    fn user_move(&self, text: &str) -> String {
        format!("{}{text}", if self.features.has("usermove") { "usermove " } else { "" })
    }

    /// The commands that set up a position for an engine without `setboard`.
    fn edit(&self, position: &Position) -> Vec<String> {
        let game = position.description();
        let mut commands = Vec::new();
        // Editing keeps the side to move, which only a move can change.
        let usual = fen::start_position(position.variant()).ok().filter(|usual| usual.side() != position.side());
        let any_move = usual.and_then(|usual| Some(dialect::format_move(&usual, *usual.legal_moves().first()?)));
        commands.extend(any_move.map(|text| self.user_move(&text)));
        commands.extend(["edit", "#"].map(String::from));
        let pieces = position.setup().pieces;
        for (color, end) in [(Color::White, "c"), (Color::Black, ".")] {
            for &(square, piece) in pieces.iter().filter(|(_, piece)| piece.color() == color) {
                commands.push(game.piece(piece.kind()).symbol.clone() + &dialect::square_name(&game.geometry, square));
            }
            commands.push(end.to_owned());
        }
        commands
    }

    fn limit_command(&self, limit: Limit) -> Result<String, Fault> {
        Ok(match limit {
            Limit::Clock(control) => level(control),
            Limit::MoveTime(time) if time.subsec_nanos() == 0 => format!("st {}", time.as_secs()),
            // `st` takes whole seconds only. A period of one move, with the true time sent each turn, does as well.
            Limit::MoveTime(time) => level(TimeControl { moves: Some(1), base: time, increment: Duration::ZERO }),
            Limit::Nodes(_) if self.features.lacks("nps") => return Err(Fault::Unfit("cannot count nodes".into())),
            Limit::Nodes(nodes) => format!("st 1\nnps {nodes}"),
            Limit::Depth(depth) => format!("st {AMPLE_SECONDS}\nsd {depth}"),
        })
    }

    fn hear_move(&mut self, position: &Position, text: &str) -> Result<Heard, Fault> {
        let text = excerpt(&(std::mem::take(&mut self.first_leg) + text));
        if text.ends_with(',') {
            self.first_leg = text;
            return Ok(Heard::Nothing);
        }
        self.moves_known += 1;
        let mv = dialect::parse_move(position, &text).or_else(|cause| san::parse(position, &text).map_err(|_| cause));
        mv.map(Heard::Move).map_err(|cause| Fault::IllegalMove(cause.to_string()))
    }
}

impl Dialogue for XBoard {
    fn name(&self) -> Option<&str> {
        self.features.get("myname")
    }

    /// Without `ping`, the last words of one game cannot be told from the first of the next.
    fn is_reusable(&self) -> bool {
        self.features.has("ping") && !self.features.lacks("reuse")
    }

    fn start_game(&mut self, process: &mut Process, start: &Position, limit: Limit) -> Result<(), Fault> {
        process.send("force");
        self.synchronise(process, |_| Ok(()))?;
        self.moves_known = 0;

        let mut commands = vec!["new".to_owned()];
        let variant = dialect::variant_name(start.description());
        commands.extend((variant != "normal").then(|| format!("variant {variant}")));
        commands.extend(["force", "easy", "post"].map(String::from));
        // Only for an engine that asks who its opponent is. Fairy-Max takes the word for a move, and may crash.
        commands.extend(self.features.has("name").then(|| "computer".to_owned()));
        // An engine may shuffle the start of a game that castles as Chess960 does.
        let needs_position = !fen::is_start(start) || start.description().castles_onto_rook;
        if needs_position && self.features.has("setboard") {
            commands.push(format!("setboard {}", dialect::format_fen(start)));
        } else if needs_position {
            commands.extend(self.edit(start));
        }
        commands.push(self.limit_command(limit)?);
        process.send(&commands.join("\n"));
        self.synchronise(process, check_for_refusal)
    }

    fn prepare(&mut self, process: &mut Process, turn: &Turn) -> Result<String, Fault> {
        let record = turn.record;
        let mut commands = vec!["force".to_owned()];
        for (position, &mv) in record.positions().iter().zip(record.moves()).skip(self.moves_known) {
            commands.push(self.user_move(&dialect::format_move(position, mv)));
        }
        self.moves_known = record.moves().len();

        let side = record.position().side();
        let times = match turn.limit {
            Limit::Clock(_) => Some([side, !side].map(|color| turn.clocks[color.index()].remaining)),
            Limit::MoveTime(time) => Some([time; 2]),
            Limit::Nodes(_) | Limit::Depth(_) => None,
        };
        if let Some(times) = times.filter(|_| !self.features.lacks("time")) {
            let [own, other] = times.map(|time| time.as_millis() / 10);
            commands.push(format!("time {own}\notim {other}"));
        }
        process.send(&commands.join("\n"));
        Ok("go".to_owned())
    }

    /// The referee knows the rules, so a claim counts only when the engine gives itself the loss.
    fn hear(&mut self, position: &Position, line: &str) -> Result<Heard, Fault> {
        check_for_refusal(line)?;
        let own_loss = RESULTS[2 * position.side().index()];
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["move", text, ..] | [_, "...", text] => self.hear_move(position, text),
            [first, ..] if first == "resign" || first == own_loss => Ok(Heard::Resignation),
            [depth, score, _, _, ..] => Ok(parse_opinion(depth, score).map_or(Heard::Nothing, Heard::Opinion)),
            _ => Ok(Heard::Nothing),
        }
    }
}

fn check_for_refusal(line: &str) -> Result<(), Fault> {
    let words = line.to_ascii_lowercase();
    let refuses_move = words.starts_with("illegal move") || words.starts_with("tellusererror illegal position");
    let refuses_game = words.starts_with("error") && (words.contains("): variant") || words.contains("): setboard"));
    // Old engines take any command that they do not know for a move.
    let names_a_square = || line.split(':').next_back().is_some_and(|text| text.contains(char::is_numeric));
    let is_about_game = words.contains("position") || names_a_square();
    if refuses_game || (refuses_move && is_about_game) { Err(Fault::Refusal(excerpt(line))) } else { Ok(()) }
}

fn level(control: TimeControl) -> String {
    let seconds = control.base.as_millis().div_ceil(1000);
    let base = format!("{}:{:02}", seconds / 60, seconds % 60);
    format!("level {} {base} {}", control.moves.unwrap_or(0), control.increment.as_secs_f64())
}

fn parse_opinion(depth: &str, score: &str) -> Option<Opinion> {
    let score = match score.parse::<i32>().ok()? {
        score if score.unsigned_abs() >= MATE.unsigned_abs() => mate_score(score - score.signum() * MATE),
        score => Score::estimate(score),
    };
    Some(Opinion { score, depth: depth.trim_end_matches(['.', '&']).parse().ok()? })
}
