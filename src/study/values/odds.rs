//! Games between uneven armies, made by taking pieces off the board at random.
//!
//! Games from the start seldom show a rook against a knight and two pawns, and which trades they do show is up to the
//! engine's own weights. Here nearly every game has some such imbalance, and chance chose it.

use std::ops::Range;

use khanjar_rules::board::{Color, Piece, PieceKind};
use khanjar_rules::notation::fen;
use khanjar_rules::{Description, Outcome, Position, Record, Setup};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::regression::{Observation, Segment};
use crate::arena::matrix::dot;
use crate::arena::self_play::SelfPlayer;
use crate::study::start_games;

/// The share of the pieces that stays on the board is drawn from this range.
const KEPT_SHARE: Range<f64> = 0.35..0.85;
/// The chance that a piece is exchanged for one of a kind that the start position lacks.
const SUBSTITUTION_PROBABILITY: f64 = 0.1;
/// Armies are sampled until the log-odds of their game seem within this: a foregone result teaches nothing.
const MAX_LOG_ODDS: f64 = 1.5;
const MAX_ATTEMPTS: usize = 200;
/// A position counts only if no piece comes or goes within this many half-moves, as in the midst of a trade.
const SETTLED_PLIES: usize = 2;

/// Plays one game whose armies are about even by the weights `guess`, if the rules allow any. No piece is brought in
/// but one of the `kinds`.
pub fn play(
    start: &Position,
    kinds: &[PieceKind],
    guess: &[f64],
    nodes: u64,
    player: &mut SelfPlayer,
) -> Option<Record> {
    let game = start.description();
    let substitutes: Vec<_> = kinds.iter().copied().filter(|&kind| count(start, kind) == 0).collect();
    let full = start_games::open(start, nodes, player).position().setup();
    let attempts = (0..MAX_ATTEMPTS).map(|_| thin_out(game, &full, &substitutes, &mut player.rng));
    let fair = attempts.filter(|setup| dot(&features(game, setup), guess).abs() <= MAX_LOG_ODDS);
    // Reading its FEN marks a substitute as promoted where it must be, and refuses more pieces than the game has.
    let valid = |setup| fen::parse(start.variant(), &fen::format(&start.variant().position(&setup).ok()?)).ok();
    let uneven = fair.filter_map(valid).find(|it| it.outcome().is_none())?;
    Some(player.finish(Record::new(uneven), nodes))
}

pub fn observation(record: &Record, outcome: Outcome) -> Observation {
    Observation {
        stages: stages(record),
        score: outcome.winner.map_or(0.5, |winner| f64::from(winner == Color::White)),
    }
}

/// How many pieces of a kind the two sides have together.
pub fn count(position: &Position, kind: PieceKind) -> usize {
    material(&position.setup()).filter(|piece| piece.kind() == kind).count()
}

/// The pieces on the board and in the hands.
fn material(setup: &Setup) -> impl Iterator<Item = Piece> {
    setup.pieces.iter().map(|&(_, piece)| piece).chain(setup.hands.iter().copied())
}

pub fn feature_count(game: &Description) -> usize {
    game.pieces.len() + 1
}

/// White's lead in each kind, and then a constant for whatever else favours White.
fn features(game: &Description, setup: &Setup) -> Vec<f64> {
    let mut features = vec![0.0; game.pieces.len()];
    for piece in material(setup) {
        features[piece.kind().index()] += f64::from(piece.color().sign());
    }
    features.push(1.0);
    features
}

fn thin_out(game: &Description, full: &Setup, substitutes: &[PieceKind], rng: &mut ChaCha8Rng) -> Setup {
    let kept = rng.random_range(KEPT_SHARE);
    let mut replacement = |piece: Piece| {
        if game.piece(piece.kind()).royal {
            return Some(piece);
        }
        let substitute = substitutes.choose(rng).filter(|_| rng.random_bool(SUBSTITUTION_PROBABILITY));
        rng.random_bool(kept).then(|| Piece::new(piece.color(), *substitute.unwrap_or(&piece.kind())))
    };
    let pieces: Vec<_> =
        full.pieces.iter().filter_map(|&(square, piece)| Some((square, replacement(piece)?))).collect();
    let hands =
        full.hands.iter().copied().filter(|piece| game.piece(piece.kind()).royal || rng.random_bool(kept)).collect();
    let is_unchanged = |square| pieces.iter().any(|entry| entry.0 == square && full.pieces.contains(entry));
    let promoted = full.promoted.iter().copied().filter(|&(square, _)| is_unchanged(square)).collect();
    Setup { pieces, hands, promoted, en_passant: None, more_en_passant: Vec::new(), ..full.clone() }
}

/// The settled positions of a game, gathered into runs with the same material.
fn stages(record: &Record) -> Vec<Segment> {
    let material = record.positions().iter().map(|position| features(position.description(), &position.setup()));
    let material: Vec<_> = material.collect();
    let runs = || material.chunk_by(|a, b| a == b).filter(|run| run.len() > 2 * SETTLED_PLIES);
    let settled = |run: &[Vec<f64>]| (run.len() - 2 * SETTLED_PLIES) as f64;
    let total: f64 = runs().map(settled).sum();
    runs().map(|run| Segment { features: run[0].clone(), share: settled(run) / total }).collect()
}

#[cfg(test)]
mod tests {
    use khanjar_rules::notation::coordinates;

    use super::*;
    use crate::variants::Catalogue;

    #[test]
    fn a_piece_in_hand_is_material() {
        let variant = Catalogue::shipped().find("crazyhouse").unwrap();
        let position = fen::parse(&variant, "4k3/8/8/8/8/8/P7/4K3[PPp] w - - 0 1").unwrap();
        let pawn = variant.description().piece_of_symbol("P").unwrap().kind();
        assert_eq!(
            (count(&position, pawn), features(variant.description(), &position.setup())[pawn.index()]),
            (4, 2.0)
        );
    }

    #[test]
    fn the_midst_of_a_trade_is_no_stage() {
        let start = fen::start_position(&Catalogue::shipped().find("chess").unwrap()).unwrap();
        let line = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 f7f6 d2d3 c8g4";
        let stages = stages(&coordinates::replay(start, line).unwrap());
        let stages: Vec<_> = stages.iter().map(|stage| (&stage.features[2..4], stage.share)).collect();
        assert_eq!(stages, [(&[0.0, 0.0][..], 0.75), (&[1.0, -1.0][..], 0.25)]);
    }
}
