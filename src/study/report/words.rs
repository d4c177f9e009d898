//! How figures are written, and what stands where the games are too few for one.

use khanjar_rules::board::PieceKind;
use khanjar_search::eval::Score;

use crate::arena::statistics::Estimate;
use crate::study::Study;
use crate::study::values::PieceValues;

pub const TOO_FEW: &str = "too few games";

/// The way to write one kind of figure.
#[derive(Clone, Copy)]
pub struct NumberFormat {
    scale: f64,
    decimals: usize,
    suffix: &'static str,
}

pub const PERCENT: NumberFormat = NumberFormat { scale: 100.0, decimals: 1, suffix: "%" };
pub const NUMBER: NumberFormat = NumberFormat { scale: 1.0, decimals: 1, suffix: "" };
pub const VALUE: NumberFormat = NumberFormat { scale: 1.0, decimals: 2, suffix: "" };

impl NumberFormat {
    pub fn scaled(self, Estimate { value, low, high }: Estimate) -> Estimate {
        Estimate { value: value * self.scale, low: low * self.scale, high: high * self.scale }
    }

    pub fn number(self, value: f64) -> String {
        let digits = format!("{:.*}", self.decimals, (value * self.scale).abs());
        let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        format!("{}{digits}{}", if is_negative { "-" } else { "" }, self.suffix)
    }

    /// Such as `53.1% (51.0 to 55.2)`.
    pub fn interval(self, estimate: Option<Estimate>) -> String {
        let bare = Self { suffix: "", ..self };
        estimate.map_or(TOO_FEW.to_owned(), |Estimate { value, low, high }| {
            format!("{} ({} to {})", self.number(value), bare.number(low), bare.number(high))
        })
    }
}

/// Such as `12,500`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as `1 game` or `2 games`.
pub fn games(count: u64) -> String {
    format!("{} game{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn evaluation(score: Score) -> String {
    match score.mate_in() {
        Some(moves) if moves > 0 => format!("wins in {moves}"),
        Some(moves) => format!("loses in {}", -moves),
        None => format!("{:+.2}", f64::from(score.centipawns()) / 100.0),
    }
}

/// The names of the first and the second player.
pub fn players(study: &Study) -> [&'static str; 2] {
    let (game, first) = (study.game(), study.start.side());
    if game.random_first_mover {
        ["the first player", "the second player"]
    } else {
        [game.side_name(first), game.side_name(!first)]
    }
}

/// The value of a piece, which for the unit is 1 by definition.
pub fn value(study: &Study, kind: PieceKind, estimate: Option<Estimate>) -> String {
    if study.values.unit == Some(kind) { "1 (the unit)".to_owned() } else { VALUE.interval(estimate) }
}

/// What was played.
pub fn effort(study: &Study) -> String {
    let (from_start, at_odds) = (games(study.settings.games), grouped(study.values.games as u64));
    format!("{from_start} from the start and {at_odds} between uneven armies, seed {}", study.settings.seed)
}

/// Why the values of these studies do not compare, unless they do.
pub fn unit_mismatch(studies: &[Study]) -> Option<String> {
    let units: Vec<_> = studies.iter().filter_map(|study| Some(&study.game().piece(study.values.unit?).name)).collect();
    let [first, second] = units[..] else { return None };
    (first != second).then(|| {
        format!(
            "The values do not compare, as no piece is proven worth having in both games. \
             The unit of the first is the {first}, and that of the second the {second}."
        )
    })
}

/// Why no piece has a value.
pub fn no_values(study: &Study) -> String {
    if !PieceValues::apply_to(study.game()) {
        return "The game has one kind of piece, so there are no values to find.".to_owned();
    }
    let [games, won] = [study.values.games, study.values.decisive_games].map(|games| grouped(games as u64));
    format!(
        "Too few games to say what the pieces are worth: of {games} between uneven armies {won} were won, \
         and they do not prove any piece worth having."
    )
}
