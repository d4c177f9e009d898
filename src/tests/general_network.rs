use khanjar_rules::notation::fen;
use khanjar_search::eval::games::configured::features::*;
use khanjar_search::eval::{EvalData, Evaluation, evaluate_position};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::evaluation::threat_features;
use crate::arena::openings::random_move;
use crate::variants::{Catalogue, networks};

fn evaluate(name: &str, text: &str) -> i32 {
    let variant = Catalogue::shipped().find(name).unwrap();
    let evaluation = Evaluation::Network(networks::general().network_for(&variant).unwrap().into());
    evaluate_position(&fen::parse(&variant, text).unwrap(), &evaluation).centipawns()
}

#[test]
fn every_configured_game_of_a_usual_size_has_a_network_that_takes_all_its_features() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for variant in Catalogue::shipped().variants().iter().filter(|variant| variant.ruleset().is_some()) {
        let (game, evaluation) = (variant.description(), Evaluation::of(variant));
        let is_network = matches!(evaluation, Evaluation::Network(_));
        assert!(is_network == (game.geometry.area() <= 144) && evaluation.fits(game), "{}", game.name);

        let mut position = fen::start_position(variant).unwrap();
        for _ in 0..60 {
            let features = threat_features(&position).concat();
            assert!(features.iter().all(|&feature| usize::from(feature) < EvalData::of(game).threat_feature_count));
            let Some(mv) = random_move(&position, &mut rng) else { break };
            position = position.play(mv);
        }
    }
}

#[test]
fn it_knows_what_each_kind_of_game_is_about() {
    let start = |fen: &str| format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/{fen}");
    for (name, better, worse, by) in [
        ("nocastle", start("RNBQKBNR w"), start("RNB1KBNR w"), 400),
        ("3check", start("RNBQKBNR w - - 1+3 0 1"), start("RNBQKBNR w - - 3+1 0 1"), 200),
        ("crazyhouse", start("R1BQKBNR[N] w"), start("R1BQKBNR[n] w"), 200),
        ("kingofthehill", "6k1/ppp5/8/8/8/3K4/PPP5/8 w".into(), "8/ppp5/3k4/8/8/8/PPP5/6K1 w".into(), 200),
        ("racingkings", "8/8/6K1/8/8/8/k7/rn4NR w".into(), "8/8/1k6/8/8/8/7K/rn4NR w".into(), 200),
    ] {
        let scores = [better, worse].map(|text| evaluate(name, &text));
        assert!(scores[0] > scores[1] + by, "{name}: {scores:?}");
    }
}

#[test]
fn both_colours_are_judged_alike() {
    let white = evaluate("crazyhouse", "r1bqk2r/pppp1ppp/2n5/4p3/2B1n3/5N2/PPPP1PPP/R1BQK2R[Bn] w");
    assert_eq!(white, evaluate("crazyhouse", "r1bqk2r/pppp1ppp/5n2/2b1N3/4P3/2N5/PPPP1PPP/R1BQK2R[Nb] b"));
}

#[test]
fn threat_features_tell_of_checks_drops_and_loose_pieces() {
    let variant = Catalogue::shipped().find("crazyhouse").unwrap();
    let position = fen::parse(&variant, "r5k1/8/8/8/N7/8/5PPP/6K1[q] w").unwrap();
    let [white, _] = threat_features(&position);
    let of = |letter| of_kind(variant.description().piece_of_symbol(letter).unwrap().kind());
    let (by_drop, enemy, two_flights) = (1, 1, 2);
    for feature in [
        of("q") + HAND.index([enemy, 0]),
        of("q") + CHECK.index([by_drop, 2, two_flights]),
        of("r") + MOBILITY.index([mobility_bucket(9)]),
        of("n") + THREAT.index([2, 0, 0]),
        KING_MOBILITY.index([two_flights, 0]),
    ] {
        assert!(white.contains(&(feature as u16)), "{feature} is not in {white:?}");
    }
    assert!(!white.iter().any(|&feature| (of("r") + CHECK.start()..of("r") + CHECK.end()).contains(&feature.into())));
    assert_eq!((SIDE_FEATURES, KIND_FEATURES), (539, 70));
}

#[test]
fn threat_features_tell_of_pins_pawns_and_material() {
    let (pawn, cheaper, pinned, along_a_line) = (0, 1, 1, 1);
    for (name, text, wanted) in [
        ("nocastle", "4r1k1/8/2b5/8/4N3/3P4/8/4K3 w", BLOCKER.index([cheaper, pinned, 1])),
        ("nocastle", "4r1k1/8/8/8/4p3/8/8/4K3 w", BLOCKER.index([pawn, 0, 0])),
        ("nocastle", "6k1/8/8/2PP4/4P2P/8/P7/4K3 w", CONNECTED_PAWNS.index([1, 1, 2])),
        ("nocastle", "6k1/3p4/8/8/8/8/8/N1B1K3 w", TARGETS.index([0, 2])),
        ("nocastle", "6k1/8/3p4/8/2N1N3/8/8/4K3 w", TARGETS.index([2, 2])),
        ("nocastle", "r5k1/8/8/3p4/N1N5/8/8/4K3 w", EN_PRISE.index([2, 0, 0])),
        ("nocastle", "2b3k1/8/8/8/8/8/PP6/2B1K3 w", MATERIAL.index([2, 1, 1])),
        ("nocastle", "2b3k1/8/8/8/8/8/PP6/2B1K3 w", COLOUR_BOUND.index([1, 0, 0, 1])),
        ("nocastle", "8/8/8/8/1k6/p7/8/7K w", PASSER_ESCORT.index([1, 1, 0, 0])),
        ("crazyhouse", "6k1/8/8/8/8/8/5PP1/6K1[nq] w", KING_HOLES.index([3, 0, 1])),
        ("xiangqi", "3k5/9/4c4/9/9/9/4P4/4B4/9/4K4 w", AIM.index([along_a_line, 2])),
    ] {
        let position = fen::parse(&Catalogue::shipped().find(name).unwrap(), text).unwrap();
        let [white, _] = threat_features(&position);
        assert!(white.contains(&(wanted as u16)), "{text}: {wanted} is not in {white:?}");
    }
}
