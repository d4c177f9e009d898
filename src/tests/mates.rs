use khanjar_rules::Record;
use khanjar_rules::board::Color;
use khanjar_rules::notation::coordinates;
use khanjar_search::search::{Control, Limits, Request, SearchInfo, Searcher};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::search::{record, search_with};
use crate::arena::openings::random_move;

const ZUGZWANG: &str = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1";

fn search(record: &Record, limits: Limits) -> SearchInfo {
    search_with(1, record, &Request::limited_by(limits)).0
}

fn mate_in(record: &Record, moves: u32) -> SearchInfo {
    search(record, Limits { mate: Some(moves), ..Limits::default() })
}

fn first_move(record: &Record, found: &SearchInfo) -> String {
    coordinates::format(record.position().description(), found.pv[0])
}

fn wins_within(record: &mut Record, side: Color, plies: u32) -> bool {
    if let Some(outcome) = record.outcome() {
        return outcome.winner == Some(side);
    }
    if plies == 0 {
        return false;
    }
    let (is_attacker, moves) = (record.position().side() == side, record.position().legal_moves());
    let decides = |mv| {
        record.push(mv);
        let wins = wins_within(record, side, plies - 1);
        record.undo();
        wins == is_attacker
    };
    moves.into_iter().any(decides) == is_attacker
}

#[test]
fn a_mate_by_zugzwang_is_found_with_or_without_being_asked_for() {
    let game = record("chess", ZUGZWANG, "");
    for found in [mate_in(&game, 2), search(&game, Limits { depth: Some(24), ..Limits::default() })] {
        assert_eq!((first_move(&game, &found).as_str(), found.score.mate_in()), ("e7a3", Some(2)));
        assert_eq!((found.pv.len(), found.no_mate_in), (3, None));
    }
    assert_eq!(mate_in(&game, 1).no_mate_in, Some(1));
}

#[test]
fn the_search_for_a_mate_agrees_with_trying_every_move() {
    let (mut rng, mut verdicts) = (ChaCha8Rng::seed_from_u64(1), [0; 2]);
    for name in
        ["gardner", "minishogi", "antichess", "atomic", "3check", "breakthrough", "dobutsu", "misere", "clobber"]
    {
        for back in [2, 3, 3, 4, 5] {
            let mut game = record(name, "", "");
            while game.outcome().is_none() {
                game.push(random_move(game.position(), &mut rng).unwrap());
            }
            (0..back).for_each(|_| _ = game.undo());
            let (side, found) = (game.position().side(), mate_in(&game, 2));
            let exists = wins_within(&mut game, side, 4);
            let is_found = matches!(found.score.mate_in(), Some(1 | 2));
            assert_eq!((is_found, found.no_mate_in.is_some()), (exists, !exists), "{name}: {:?}", game.moves());
            verdicts[usize::from(exists)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

#[test]
fn a_mate_through_sacrifices_is_proved_and_its_line_is_whole() {
    let game = record("chess", "1B5b/1p1N4/1Pp5/2P3p1/K1pk3p/2N5/2nP1p2/1b3B2 w", "");
    let found = search(&game, Limits { nodes: Some(400_000), ..Limits::default() });
    let mut end = game.clone();
    found.pv.iter().for_each(|&mv| end.push(mv));
    assert_eq!((found.score.mate_in(), end.outcome().unwrap().winner), (Some(4), Some(Color::White)));
}

#[test]
fn no_margin_hides_a_move_that_wins_by_another_rule() {
    for (name, start, blunder) in [
        ("extinction", "r1b2b1r/2k1np2/p1n3p1/P3P1P1/qPpP1P2/B3N1QP/5K1R/R7 w", "d4d5"),
        ("3check", "4k3/pppp1ppp/3q4/8/8/8/PPP2PPP/R2QK2R w - - 3+1 0 1", "a2a3"),
        ("kingofthehill", "8/8/2k5/8/8/8/PPP5/K6R w", "a2a3"),
    ] {
        let game = record(name, start, "");
        let search_moves = vec![coordinates::parse(game.position(), blunder).unwrap()];
        let request = Request { search_moves, ..Request::limited_by(Limits { depth: Some(1), ..Limits::default() }) };
        assert_eq!(search_with(1, &game, &request).0.score.mate_in(), Some(-1), "{name}");
    }
}

#[test]
fn a_lone_king_is_driven_out_of_the_wrong_corner() {
    for name in ["chess", "nocastle"] {
        let (mut game, mut searcher) = (record(name, "k7/8/2K5/8/3N4/4B3/8/8 w", ""), Searcher::with_hash(4).unwrap());
        while game.outcome().is_none() {
            let nodes = if game.position().side() == Color::White { 100_000 } else { 5_000 };
            let request = Request::limited_by(Limits { nodes: Some(nodes), ..Limits::default() });
            game.push(searcher.search(&game, &request, &Control::new(), &mut |_| ()).pv[0]);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Color::White), "{name}");
    }
}
