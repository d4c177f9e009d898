//! The public API, as another program uses it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use khanjar::{Game, Limit, Searcher, read_pgn, variants};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

#[test]
fn a_game_of_every_variant_comes_back_from_san_and_from_pgn() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    assert!(variants().len() > 120);
    for name in variants() {
        let mut game = Game::new(&name).unwrap();
        while let Some(mv) = game.legal_moves().choose(&mut rng).filter(|_| game.moves().len() < 12) {
            game.play_san(&game.san(mv).unwrap()).unwrap();
            assert_eq!(game.moves().last(), Some(mv), "{name}");
        }
        let read = read_pgn(&game.pgn(&[("Black", "Bo \"B\"")]).unwrap()).next().unwrap().unwrap();
        assert_eq!((read.game.variant(), read.game.fen()), (name.as_str(), game.fen()));
        assert_eq!((read.tag("Black"), read.tag("ECO")), (Some("Bo \"B\""), None));
    }
}

#[test]
fn a_faulty_game_names_its_line_and_spares_the_next() {
    let text = "1. e4 e4 *\n\n[Variant \"chezz\"]\n1. e4 *\n\n[Event \"?\"]\n1. d4 1/2-1/2";
    let games: Vec<_> = read_pgn(text).map(|read| read.map(|read| read.result).map_err(|e| e.to_string())).collect();
    assert!(games[0].as_ref().is_err_and(|error| error.starts_with("line 1: 'e4' is illegal")), "{games:?}");
    assert!(games[1].as_ref().is_err_and(|error| error.starts_with("line 3: there is no variant")), "{games:?}");
    assert_eq!(games[2..], [Ok("1/2-1/2")]);
}

#[test]
fn a_tag_that_would_spoil_the_pgn_is_refused() {
    for tag in [("", "a"), ("Two words", "a"), ("fen", "8/8"), ("Variant", "shogi"), ("Result", "2-0")] {
        assert!(Game::new("chess").unwrap().pgn(&[tag]).is_err(), "{tag:?}");
    }
}

#[test]
fn the_board_shows_walls_holes_and_check() {
    let duck = Game::from_fen("duck", "4k3/8/8/8/8/8/1*6/N3K3 b").unwrap();
    let squares = duck.board().squares;
    assert_eq!([&squares[0][0], &squares[0][1], &squares[1][1], &squares[7][4]], ["N", "", "*", "k"]);
    assert!(!duck.white_to_move());

    let ini = "[holed:chess]\nstartFen = *3k3/8/8/8/8/8/8/4K3 w";
    let holed = Game::from_ini(ini, "holed").unwrap();
    assert_eq!((holed.board().squares[7][0].as_str(), holed.in_check()), ("*", false));
    assert!(holed.with_fen("*3k3/8/8/8/8/8/8/r3K3 w").unwrap().in_check());
}

#[test]
fn an_analysis_has_a_line_for_each_of_the_best_moves() {
    let (game, never) = (Game::from_fen("chess", "k7/8/1K6/8/8/8/8/7R w").unwrap(), AtomicBool::new(false));
    let mut depths = Vec::new();
    let lines =
        Searcher::new().analyse(&game, Limit::Depth(4), usize::MAX, &never, |lines| depths.push(lines[0].depth));
    assert_eq!(depths, [1, 2, 3, 4]);
    assert_eq!((lines[0].line[0].as_str(), lines[0].mate_in), ("h1h8", Some(1)));
    assert!(lines.is_sorted_by_key(|line| -line.centipawns));
    let first_moves: HashSet<_> = lines.iter().map(|line| line.line[0].clone()).collect();
    assert_eq!(first_moves, game.legal_moves().into_iter().collect());

    let mated = game.with_fen("k6R/8/1K6/8/8/8/8/8 b").unwrap();
    let lines = Searcher::new().analyse(&mated, Limit::Infinite, 0, &never, |_| ());
    assert_eq!((lines.len(), lines[0].line.len(), lines[0].mate_in), (1, 0, Some(0)));
}

#[test]
fn another_thread_stops_a_search() {
    let (game, stop, (started, has_started)) = (Game::new("janus").unwrap(), &AtomicBool::new(false), mpsc::channel());
    let lines = std::thread::scope(|scope| {
        scope.spawn(move || stop.store(has_started.iter().any(|depth| depth == 3), Ordering::Relaxed));
        Searcher::new().analyse(&game, Limit::Infinite, 2, stop, |lines| _ = started.send(lines[0].depth))
    });
    assert!(lines.iter().all(|line| game.legal_moves().contains(&line.line[0])));
    assert_eq!(lines.len(), 2);
}
