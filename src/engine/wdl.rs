//! The chances of a win, a draw and a loss that go with a score.
//!
//! The chance to win is logistic in the score. `benches/strength/wdl.py` fits its parameters to self-play.

use khanjar_rules::Position;
use khanjar_rules::notation::fen;
use khanjar_search::eval::Score;

/// The centipawns at which half the games are won, with an empty board and with a full one, and the spread.
type Parameters = [f64; 3];

const BY_VARIANT: &[(&str, Parameters)] = &[
    ("crazyhouse", [17.0, 17.0, 397.0]),
    ("shogi", [1.0, 1.0, 405.0]),
    ("janus", [389.0, 45.0, 221.0]),
    ("jchess", [653.0, 53.0, 341.0]),
    ("sissastyle", [369.0, 97.0, 185.0]),
    ("maetakai", [357.0, 145.0, 385.0]),
    ("chess", [421.0, 41.0, 145.0]),
    ("capablanca", [429.0, 53.0, 193.0]),
    ("grand", [393.0, 41.0, 265.0]),
    ("shako", [409.0, 73.0, 217.0]),
    ("atomic", [3369.0, 329.0, 1905.0]),
    ("antichess", [241.0, 9.0, 253.0]),
    ("3check", [49.0, 29.0, 365.0]),
    ("kingofthehill", [93.0, 25.0, 145.0]),
    ("xiangqi", [685.0, 33.0, 197.0]),
    ("jetan", [585.0, 345.0, 137.0]),
    ("makruk", [861.0, 161.0, 213.0]),
];
/// For other games: those with hands, in which draws are rare, and the rest.
const WITH_HANDS: Parameters = [17.0, 5.0, 401.0];
const WITHOUT_HANDS: Parameters = [453.0, 65.0, 261.0];

/// For the scores of one root position.
#[derive(Clone, Copy)]
pub struct WdlModel {
    margin: f64,
    spread: f64,
}

impl WdlModel {
    pub fn of(position: &Position) -> Self {
        if position.outcome().is_some() {
            return Self { margin: f64::INFINITY, spread: 1.0 };
        }
        let game = position.description();
        let own = BY_VARIANT.iter().find(|(name, _)| *name == game.name).map(|&(_, parameters)| parameters);
        let [empty, full, spread] = own.unwrap_or(if game.has_hands { WITH_HANDS } else { WITHOUT_HANDS });
        let at_start = fen::parse_setup(game, &game.start_fen).map_or(0, |start| start.pieces.len());
        let fullness = (position.setup().pieces.len() as f64 / at_start.max(1) as f64).min(1.0);
        Self { margin: empty + (full - empty) * fullness, spread }
    }

    /// In thousandths, for the side whose score it is.
    pub fn chances(self, score: Score) -> [u32; 3] {
        let wins = |score: Score| match score {
            _ if score.is_decisive() => 1000 * u32::from(score.is_win()),
            _ => (1000.0 / (1.0 + ((self.margin - f64::from(score.centipawns())) / self.spread).exp())) as u32,
        };
        [wins(score), 1000 - wins(score) - wins(-score), wins(-score)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::Catalogue;

    #[test]
    fn chances_add_up_and_grow_with_the_score() {
        for name in BY_VARIANT.iter().map(|&(name, _)| name).chain(["minishogi", "gardner", "flipello"]) {
            let model = WdlModel::of(&fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap());
            let chances =
                [-3_000, -100, 0, 100, 3_000].map(|centipawns| model.chances(Score::from_centipawns(centipawns)));
            assert!(chances.is_sorted_by(|low, high| low[0] < high[0]) && chances[2][0] == chances[2][2], "{name}");
            assert_eq!([Score::win_in(3), Score::loss_in(2)].map(|it| model.chances(it)), [[1000, 0, 0], [0, 0, 1000]]);
        }
    }
}
