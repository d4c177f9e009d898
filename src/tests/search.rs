use std::time::Duration;

use khanjar_rules::Record;
use khanjar_rules::notation::{coordinates, fen};
use khanjar_search::eval::{Evaluation, Score};
use khanjar_search::search::*;

use crate::variants::Catalogue;

pub fn record(variant: &str, text: &str, moves: &str) -> Record {
    let variant = Catalogue::shipped().find(variant).unwrap();
    let text = if text.is_empty() { &variant.description().start_fen } else { text };
    coordinates::replay(fen::parse(&variant, text).unwrap(), moves).unwrap()
}

/// With the hand-crafted evaluation, whose opinions do not change with each new network.
fn to_depth(depth: u32) -> Request {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    Request { evaluation: Some(Evaluation::HandCrafted), ..Request::limited_by(limits) }
}

/// The best line, after checking that every line reported is legal and stops with the game.
pub fn search_with(threads: usize, record: &Record, request: &Request) -> (SearchInfo, Vec<SearchInfo>) {
    let mut searcher = Searcher::with_hash(1).unwrap();
    searcher.set_threads(threads).unwrap();
    let mut reports = Vec::new();
    let best = searcher.search(record, request, &Control::new(), &mut |progress| reports.push(progress.clone()));
    for report in &reports {
        let mut record = record.clone();
        for (index, mv) in report.pv.iter().enumerate() {
            assert!(record.position().legal_moves().contains(mv) && (index == 0 || record.outcome().is_none()));
            record.push(*mv);
        }
    }
    (best, reports)
}

fn answer(record: &Record, depth: u32) -> (String, Score) {
    let (best, _) = search_with(1, record, &to_depth(depth));
    (coordinates::format(record.position().description(), best.pv[0]), best.score)
}

#[test]
fn a_losing_side_draws_by_taking_the_chief_and_a_winning_side_does_not() {
    let losing = record("jetan", "ddff5q/10/4c5/10/10/4D5/10/10/Q9/C9 w", "");
    assert_eq!(answer(&losing, 4), ("e5e8".to_owned(), Score::DRAW));
    let winning = record("jetan", "9q/10/4c5/10/10/4D5/10/10/Q9/CDFFWW4 w", "");
    let (mv, score) = answer(&winning, 4);
    assert!(mv != "e5e8" && score > Score::from_centipawns(300), "{mv} {score:?}");
}

#[test]
fn a_side_that_is_only_a_little_worse_spares_the_chief() {
    let without_escape = record("jetan", "9q/d9/4c5/10/10/4D5/10/10/10/QC8 w q", "");
    let (mv, score) = answer(&without_escape, 1);
    assert!(mv != "e5e8" && score < Score::DRAW, "{mv} {score:?}");
}

#[test]
fn on_a_clock_jetan_avoids_a_repetition_and_reports_the_score_without_contempt() {
    // Orange has lost a Panthan, and can repeat the position for the third time.
    let fen = "wadfqcfdaw/tppp1ppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Qq - 0 1";
    let moves = "b2b3 b9b8 b3c3 b8c8 c3b3 c8b8 b3c3 b8c8 c3b3";
    let record = record("jetan", fen, moves);
    assert_eq!(answer(&record, 2), ("c8b8".to_owned(), Score::DRAW));
    let mut request = to_depth(2);
    request.limits.clock = Some(Clock { remaining: Duration::from_secs(3600), ..Clock::default() });
    let best = search_with(1, &record, &request).0;
    assert!((-200..0).contains(&best.score.centipawns()), "{best:?}");
}

#[test]
fn a_threat_to_the_ruler_is_answered_before_anything_is_taken() {
    let jetan = record("jetan", "9c/9q/10/5f4/5P4/10/d9/10/10/Q8C w", "");
    assert!(answer(&jetan, 1).0.starts_with("a1"));
    let emperor = "*****e*****/****3****/***5***/**7**/*4a4*/5J5/*9*/**7**/***2a2***/****3****/*****E***** w";
    let (mv, score) = answer(&record("maetakai", emperor, ""), 1);
    assert!(mv.starts_with("f1") != score.is_loss(), "{mv} {score:?}");
}

#[test]
fn a_losing_side_takes_the_third_repetition() {
    let game = record("chess", "qr5k/8/8/8/8/8/6PP/5NK1 b", "h8h7 f1e3 h7h8 e3f1 h8h7 f1e3 h7h8");
    assert_eq!(answer(&game, 5), ("e3f1".to_owned(), Score::DRAW));
}

#[test]
fn mate_outranks_the_counter() {
    assert_eq!(
        answer(&record("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 90", ""), 3),
        ("a1a8".to_owned(), Score::win_in(1))
    );
    assert_eq!(answer(&record("chess", "7k/8/5K2/8/8/8/8/R7 w - - 99 90", ""), 5).1, Score::DRAW);
}

#[test]
fn several_lines_come_best_first_with_different_moves() {
    let (best, reports) = search_with(1, &record("janus", "", ""), &Request { multi_pv: 3, ..to_depth(4) });
    let [.., a, b, c] = &reports[..] else { panic!() };
    assert_eq!([a.multipv, b.multipv, c.multipv], [1, 2, 3]);
    assert!(a.score >= b.score && b.score >= c.score && a.pv == best.pv);
    assert!(a.pv[0] != b.pv[0] && b.pv[0] != c.pv[0] && a.pv[0] != c.pv[0]);
}

#[test]
fn every_game_is_searched_reproducibly_and_by_several_threads() {
    for variant in ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai"] {
        let record = record(variant, "", "");
        let request = Request::limited_by(Limits { nodes: Some(20_000), ..Limits::default() });
        let [first, second] = [1, 1].map(|threads| search_with(threads, &record, &request).0);
        assert_eq!((first.pv, first.score, first.nodes), (second.pv, second.score, 20_000));
        assert_eq!(search_with(3, &record, &to_depth(5)).0.depth, 5);
    }
}

#[test]
fn a_board_full_of_queens_obeys_its_limit_in_quiescence() {
    let crowded = record("chess", "krqqqqqq/rrqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQRR/QQQQQQRK w", "");
    let (best, _) = search_with(1, &crowded, &Request::limited_by(Limits { nodes: Some(5_000), ..Limits::default() }));
    assert!(best.nodes == 5_000 && !best.pv.is_empty());
}

#[test]
fn a_board_full_of_queens_finishes_its_first_iteration() {
    let crowded = record("chess", "rnbqkbnr/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/RNBQKBNR w", "");
    let limits = Limits { depth: Some(1), nodes: Some(200_000), ..Limits::default() };
    assert!(search_with(1, &crowded, &Request::limited_by(limits)).0.nodes < 200_000);
}

#[test]
fn a_search_without_time_still_takes_a_queen() {
    let record = record("chess", "7k/p7/8/3q4/8/2N5/P7/K7 w", "");
    let request = Request::limited_by(Limits { move_time: Some(std::time::Duration::ZERO), ..Limits::default() });
    let (best, _) = search_with(1, &record, &request);
    assert!(record.position().victim_of(best.pv[0]).is_some());
}

#[test]
fn a_refused_size_keeps_the_searcher_working() {
    let mut searcher = Searcher::with_hash(1).unwrap();
    assert!(
        searcher.set_hash(0).is_err() && searcher.set_hash(usize::MAX).is_err() && searcher.set_threads(0).is_err()
    );
    assert_eq!(searcher.search(&record("chess", "", ""), &to_depth(3), &Control::new(), &mut |_| ()).depth, 3);
}
