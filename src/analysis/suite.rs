//! Test suites: positions with a best move (`bm`), moves to avoid (`am`) or a mate to find (`dm`).

use std::error::Error;

use khanjar_rules::notation::{epd, fen, san};
use khanjar_rules::{Move, Position, Variant};
use khanjar_search::eval::Score;

use crate::variants::Catalogue;

pub struct Test {
    pub line: usize,
    pub id: Option<String>,
    pub position: Position,
    /// As the file has it.
    pub task: String,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// The most moves to the end: negative for the side that loses.
    mate: Option<i32>,
}

impl Test {
    /// `default` is the game of a line that names none.
    pub fn parse(line: &epd::Line, catalogue: &Catalogue, default: &Variant) -> Result<Self, Box<dyn Error>> {
        let variant = line.get("variant").map_or_else(|| Ok(default.clone()), |name| catalogue.find(name))?;
        let position = fen::parse(&variant, &line.fen)?;
        if position.legal_moves().is_empty() {
            return Err("the game is already over".into());
        }
        let id = line.get("id").map(str::to_owned);
        let mut test = Self {
            line: line.number,
            id,
            position,
            task: String::new(),
            best: Vec::new(),
            avoid: Vec::new(),
            mate: None,
        };
        let mut parts = Vec::new();
        for (name, operand) in &line.operations {
            match (name.to_ascii_lowercase().as_str(), operand.strip_prefix('#')) {
                ("dm", _) => test.mate = Some(parse_mate(operand)?),
                // As matetrack writes it.
                ("bm", Some(moves)) => test.mate = Some(parse_mate(moves)?),
                ("bm", None) => test.best.extend(parse_moves(&test.position, name, operand)?),
                ("am", _) => test.avoid.extend(parse_moves(&test.position, name, operand)?),
                _ => continue,
            }
            parts.push(format!("{name} {operand}"));
        }
        if parts.is_empty() {
            return Err("the line has no bm, am or dm".into());
        }
        Ok(Self { task: parts.join("; "), ..test })
    }

    /// Whether an engine that would play `mv`, and gives this score, meets every demand.
    pub fn is_solved_by(&self, mv: Move, score: Option<Score>) -> bool {
        let sees = |wanted: i32| {
            score
                .and_then(Score::mate_in)
                .is_some_and(|found| found.signum() == wanted.signum() && found.abs() <= wanted.abs())
        };
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv) && self.mate.is_none_or(sees)
    }

    pub fn asks_for_win(&self) -> bool {
        self.mate.is_some_and(i32::is_positive)
    }
}

fn parse_mate(text: &str) -> Result<i32, String> {
    let moves = text.trim().parse::<i16>().ok().filter(|&moves| moves != 0);
    moves.map(i32::from).ok_or_else(|| format!("'{text}' is no number of moves to a mate"))
}

fn parse_moves(position: &Position, name: &str, operand: &str) -> Result<Vec<Move>, String> {
    let words = operand.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty());
    let moves = words.map(|word| san::parse(position, word).map_err(|cause| format!("{name}: {cause}")));
    let moves = moves.collect::<Result<Vec<_>, _>>()?;
    if moves.is_empty() { Err(format!("{name} names no move")) } else { Ok(moves) }
}
