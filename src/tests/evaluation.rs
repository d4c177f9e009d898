use std::sync::Arc;

use khanjar_rules::board::{Color, Piece};
use khanjar_rules::notation::fen;
use khanjar_rules::{GameState, Move, Position, with_rules};
use khanjar_search::cpu::Cpu;
use khanjar_search::eval::{EvalData, Evaluation, Evaluator, Heuristics, Score, Searchable, each_active_feature};
use khanjar_search::nnue::{Block, EVAL_SCALE, FeatureLayout, FeatureSet, LANES, Network, QA, QB};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::storage::evaluation;
use crate::variants::{Catalogue, identity};

fn random_network(layout: FeatureLayout, width: usize, rng: &mut ChaCha8Rng) -> Network {
    let features = FeatureSet::new(layout);
    let mut blocks = |count| (0..count).map(|_| Block([(); LANES].map(|()| rng.random_range(-40..50)))).collect();
    let (feature_weights, output_weights) =
        (blocks(width * features.feature_count()), blocks(width * 2 * FeatureLayout::OUTPUT_BUCKETS));
    Network {
        feature_set: features,
        hidden_size: width * LANES,
        feature_weights,
        output_weights,
        output_biases: [1, 2_000, -3_000, 4],
    }
}

/// The network as it is defined, a neuron at a time.
fn naive_output(network: &Network, position: &Position) -> i32 {
    let width = network.hidden_size;
    let weight = |blocks: &[Block], index: usize| i32::from(blocks[index / LANES].0[index % LANES]);
    let mut hidden = vec![0; 2 * width];
    let bucket = each_active_feature(&network.feature_set, position, &mut |color, feature| {
        let half = &mut hidden[usize::from(color != position.side()) * width..][..width];
        (feature * width..).zip(half).for_each(|(index, sum)| *sum += weight(&network.feature_weights, index));
    });
    let product = |(index, sum): (usize, i32)| sum.clamp(0, QA).pow(2) * weight(&network.output_weights, index);
    let total: i32 = (2 * bucket * width..).zip(hidden).map(product).sum();
    (total / QA + network.output_biases[bucket]) * EVAL_SCALE / (QA * QB)
}

fn layout_of(position: &Position) -> FeatureLayout {
    EvalData::network_layout(position.description(), position.setup().pieces.len())
}

/// Jumps about in a tree of positions, as a search does.
fn wander<G: Searchable>(game: &G, start: &Position, width: usize, rng: &mut ChaCha8Rng) {
    let network = Arc::new(random_network(layout_of(start), width, rng));
    assert!(Network::decode(&network.encode()).is_ok_and(|decoded| decoded == *network));

    let evaluation = Evaluation::Network(network.clone());
    let (mut evaluator, mut line) = (Evaluator::new(game, &evaluation), vec![start.clone()]);
    for _ in 0..1_000 {
        let position = line.last().unwrap();
        let state = position.state_in(game);
        let (found, wanted) = (evaluator.evaluate(Cpu::current(), state), naive_output(&network, position));
        let may_mop_up = Color::BOTH.iter().any(|&color| state.piece_count(color) == 1);
        assert!(may_mop_up || found == Score::from_centipawns(wanted), "{}", start.variant().name());
        match position.legal_moves().choose(rng) {
            Some(&mv) if rng.random_bool(0.9) => line.push(position.play(mv)),
            _ => line.truncate(line.len().saturating_sub(rng.random_range(1..12)).max(1)),
        }
    }
}

#[test]
fn an_updated_network_gives_what_a_fresh_one_does() {
    let names = ["janus", "jchess", "sissastyle", "jetan", "maetakai", "chess", "shako", "antichess", "3check"];
    for (name, width) in names.into_iter().zip((1..=4).cycle()) {
        let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
        with_rules!(start.variant(), |game| wander(&**game, &start, width, &mut ChaCha8Rng::seed_from_u64(1)));
    }
}

fn see<G: Searchable>(game: &G, state: &G::State, mv: Move) -> i32 {
    let weights = &EvalData::of(game.description()).weights;
    (-9..9)
        .take_while(|&threshold| EvalData::heuristics(game).see_ge(game, weights, state, mv, threshold))
        .last()
        .unwrap()
}

/// SEE pruning would skip a quiet move with less, and quiescence would follow a capture with more.
#[test]
fn in_a_giveaway_game_a_quiet_move_loses_no_exchange_and_a_capture_wins_none() {
    for (moves, wanted) in [("", 0), ("e2e4 d7d5", -1)] {
        let record = super::search::record("antichess", "", moves);
        for mv in record.position().legal_moves() {
            assert_eq!(with_rules!(record.position(), |game, state| see(game, state, mv)), wanted);
        }
    }
}

#[test]
fn a_side_must_capture_where_its_legal_moves_are_captures() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for name in ["antichess", "losers", "codrus"] {
        let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
        let mut position = start.clone();
        for _ in 0..2_000 {
            let Some(&mv) = position.legal_moves().choose(&mut rng) else {
                position = start.clone();
                continue;
            };
            assert_eq!(position.must_capture(), position.victim_of(mv).is_some(), "{}", fen::format(&position));
            position = position.play(mv);
        }
    }
}

/// Not from `Heuristics`, since inlining it for every game would add minutes to the build.
pub fn threat_features(position: &Position) -> [Vec<u16>; 2] {
    let (features, mut threats) = (FeatureSet::new(layout_of(position)), [Vec::new(), Vec::new()]);
    each_active_feature(&features, position, &mut |color, feature| {
        threats[color.index()].extend(feature.checked_sub(features.first_threat_feature()).map(|it| it as u16));
    });
    threats
}

/// Users' networks depend on these numbers.
#[test]
fn threat_features_keep_their_meaning() {
    let chess = Catalogue::shipped().find("chess").unwrap();
    let all = |text| threat_features(&fen::parse(&chess, text).unwrap());
    let below = |count, text| all(text).map(|side| side.into_iter().filter(|&it| it < count).collect::<Vec<_>>());
    // Those of the first release.
    let features = |text| below(510, text);
    let (rook_with_13_squares, rook_with_10, knight_with_4) = (93, 90, 44);
    let (safe_rook_check, two_flights, many_flights) = (257, 280, 290);
    let (loose_knight_under_rook, passer, sound_pawns) = (359, 480, 495);

    let [white, black] = features("r5k1/8/8/8/8/8/5PPP/6K1 w");
    assert_eq!(white, [rook_with_13_squares, two_flights, safe_rook_check, sound_pawns]);
    assert_eq!(black, [many_flights, sound_pawns, passer, passer, passer]);
    assert_eq!(features("6k1/5ppp/8/8/8/8/8/R5K1 b"), [black, white]);

    let [white, black] = features("r5k1/8/8/8/N7/8/5PPP/6K1 w");
    assert_eq!(white, [rook_with_10, two_flights, loose_knight_under_rook, sound_pawns]);
    assert_eq!(black[0], knight_with_4);

    let (pinned_knight_attacked_twice, nothing_en_prise) = (927, 940);
    let [white, _] = all("4r1k1/8/2b5/8/4N3/3P4/8/4K3 w");
    assert!(white.contains(&pinned_knight_attacked_twice) && white.contains(&nothing_en_prise), "{white:?}");
    assert_eq!(EvalData::of(chess.description()).threat_feature_count, 979);
    let takes = [0, 509, 510, 979, 980].map(|count| EvalData::of(chess.description()).takes_threat_features(count));
    assert_eq!(takes, [true, false, true, true, false]);
}

#[test]
fn threat_features_of_jetan_and_maetakai_keep_their_meaning() {
    let of_white = |name, text| {
        let position = fen::parse(&Catalogue::shipped().find(name).unwrap(), text).unwrap();
        let [white, _] = threat_features(&position);
        (white, EvalData::of(position.description()).threat_feature_count)
    };

    // The Warrior on e6 attacks the loose Dwar on e4, and has eight squares in all. Princess and Chief sit in corners.
    let (features, count) = of_white("jetan", "c8q/10/10/10/4w5/10/4D5/10/10/Q8C w Q");
    let (warrior_with_8_squares, loose_dwar_under_warrior) = (52, 546);
    assert!(features.contains(&warrior_with_8_squares) && features.contains(&loose_dwar_under_warrior), "{features:?}");
    assert_eq!(count, 670);

    // The Archer on f8 shoots at the Janshi on f6, which has six safe steps.
    let text = "*****e*****/****3****/***5***/**3a3**/*9*/5J5/*9*/**7**/***5***/****3****/*****E***** w -";
    let (features, count) = of_white("maetakai", text);
    let (janshi_shot_at, janshi_against_archer) = (134, 268);
    assert!(features.contains(&janshi_shot_at) && features.contains(&janshi_against_archer), "{features:?}");
    assert_eq!(count, 375);
}

/// A network mirrors the board, and has one set of weights for both sides.
#[test]
fn threat_features_are_the_same_in_a_mirror_and_with_the_sides_swapped() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let sorted = |position: &Position| {
        let mut features = threat_features(position);
        features.iter_mut().for_each(|side| side.sort_unstable());
        features
    };
    let (catalogue, _) = Catalogue::from_text("mine.ini", "[chiefless:jetan]\nchiefLossValue = none\n".to_owned());
    for name in ["jetan", "chiefless", "maetakai"] {
        let start = fen::start_position(&catalogue.find(name).unwrap()).unwrap();
        let (mut position, geometry) = (start.clone(), &start.description().geometry);
        for _ in 0..2_000 {
            let [white, black] = sorted(&position);
            let mut setup = position.setup();
            for (square, _) in &mut setup.pieces {
                *square = geometry.square(geometry.files() - 1 - geometry.file_of(*square), geometry.rank_of(*square));
            }
            assert_eq!(sorted(&start.variant().position(&setup).unwrap()), [white.clone(), black.clone()]);
            for (square, piece) in &mut setup.pieces {
                *square = geometry.square(geometry.file_of(*square), geometry.ranks() - 1 - geometry.rank_of(*square));
                *piece = Piece::new(!piece.color(), piece.kind());
            }
            setup.rights = setup.rights.bytes().map(|letter| char::from(letter ^ b' ')).collect();
            assert_eq!(
                sorted(&start.variant().position(&setup).unwrap()),
                [black, white],
                "{}",
                fen::format(&position)
            );

            let next = position.legal_moves().choose(&mut rng).map(|&mv| position.play(mv));
            position = next.filter(|next| next.outcome().is_none()).unwrap_or_else(|| start.clone());
        }
    }
}

/// This also pins the identities and the signatures of their games, on which users' files depend.
#[test]
fn each_shipped_network_is_small_and_serves_its_game() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/nets")).unwrap();
    let names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let names: Vec<_> =
        names.iter().filter_map(|name| name.strip_suffix(".net")).filter(|&it| it != "general").collect();
    assert_eq!(names.len(), 18);
    for name in names {
        assert!(is_served_by(name, name), "{name}");
    }
}

#[test]
fn a_shipped_network_serves_the_kin_of_its_game_alone() {
    for (name, network) in
        [("gothic", "capablanca"), ("embassy", "capablanca"), ("5check", "3check"), ("giveaway", "antichess")]
    {
        assert!(is_served_by(name, network), "{name}");
    }
    for (name, network) in [("losers", "antichess"), ("chessgi", "fischerandom"), ("knightmate", "fischerandom")] {
        assert!(!is_served_by(name, network), "{name}");
    }
}

fn is_served_by(name: &str, network: &str) -> bool {
    let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
    let file = std::fs::read(format!("{}/nets/{network}.net", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(file.len() < 1_000_000);
    let (stored, own) =
        (evaluation::decode(&file, start.variant(), &identity::label(&start)), EvalData::network(start.variant()));
    matches!(stored, Ok(Evaluation::Network(network)) if Some(&network) == own.as_ref())
}
