//! Perft counts from other programs, and from the built-in generators.

use khanjar::{Game, Limit, Searcher};

use super::{child, khanjar, listed, sorted_moves};

#[test]
fn the_classics_give_their_counts() {
    let (text, succeeded) = khanjar(&["perft", "--suite", "tests/data/classics.epd"]);
    assert!(succeeded && text.contains("All 925 counts are right"), "{text}");
}

#[test]
fn the_games_with_drops_and_other_mechanics_give_their_counts() {
    let (text, succeeded) = khanjar(&["perft", "--suite", "tests/data/mechanics.epd"]);
    assert!(succeeded && text.contains("All 1181 counts are right"), "{text}");
}

/// A child is played from its Betza strings, and not by its parent's generator.
#[test]
fn children_that_change_nothing_give_the_counts_of_the_built_in_games() {
    for parent in ["chess", "janus", "jchess", "sissastyle"] {
        let lines =
            include_str!("../data/perft.epd").lines().filter(|line| line.contains(&format!("variant {parent};")));
        let fens: Vec<_> = lines.map(|line| line.split(';').next().unwrap()).collect();
        assert!(fens.len() > 20);
        for fen in fens {
            let (built_in, configured) = (Game::from_fen(parent, fen).unwrap(), child(parent, "", fen, ""));
            assert_eq!(sorted_moves(&configured), sorted_moves(&built_in), "{fen}");
            assert_eq!(configured.perft(3), built_in.perft(3), "{fen}");
        }
        assert_eq!(
            Game::from_ini(&format!("[test:{parent}]"), "test").unwrap().fen(),
            Game::new(parent).unwrap().fen()
        );
    }
}

#[test]
fn chess960_castles_from_any_files() {
    // The king stays, the rook stays, and the two change places.
    for (fen, castling, after) in [
        ("6k1/8/8/8/8/8/8/6KR w H - 0 1", "g1h1", "6k1/8/8/8/8/8/8/5RK1 b - - 1 1"),
        ("6k1/8/8/8/8/8/8/3RK3 w D - 0 1", "e1d1", "6k1/8/8/8/8/8/8/2KR4 b - - 1 1"),
        ("1k6/8/8/8/8/8/8/5KR1 w K - 0 1", "f1g1", "1k6/8/8/8/8/8/8/5RK1 b - - 1 1"),
        // The rook that shields the king's destination cannot leave.
        ("6k1/8/8/8/8/8/8/qR2K3 w B - 0 1", "e1b1", ""),
    ] {
        let played = Game::from_fen("fischerandom", fen).and_then(|mut game| game.play(castling).map(|()| game.fen()));
        assert_eq!(played.unwrap_or_default(), after, "{fen}");
    }
}

#[test]
fn a_search_comes_to_rest_where_every_move_captures() {
    let analysis = Searcher::new().search(&Game::new("clobber10").unwrap(), Limit::Depth(2));
    assert!(analysis.nodes < 20_000, "{}", analysis.nodes);
}

#[test]
fn every_shipped_game_can_be_searched() {
    let mut searcher = Searcher::new();
    for name in listed(&[]) {
        let mut game = Game::new(&name).unwrap();
        for _ in 0..4 {
            let line = searcher.search(&game, Limit::Nodes(300)).line;
            game.play(&line[0]).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        assert_eq!(Game::from_fen(&name, &game.fen()).unwrap().key(), game.key(), "{name}");
    }
}
