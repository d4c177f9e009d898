use khanjar::{Game, Limit, Searcher};

/// Both sides are the engine, and White must win before the counter draws.
fn assert_finished(variant: &str, fen: &str) {
    let (mut game, mut searcher) = (Game::from_fen(variant, fen).unwrap(), Searcher::new());
    while game.ending().is_none() {
        let analysis = searcher.search(&game, Limit::Nodes(30_000));
        game.play(&analysis.line[0]).unwrap();
    }
    assert_eq!(game.ending().unwrap().result(), "1-0", "{fen} ends in {}", game.fen());
}

#[test]
fn a_bare_king_is_mated() {
    for piece in ["Q", "R", "J"] {
        assert_finished("janus", &format!("10/10/10/4k5/10/10/10/K8{piece} w"));
    }
    assert_finished("jchess", "10/10/10/5k4/10/10/10/K8R w");
    assert_finished("sissastyle", "10/10/10/10/5k4/10/10/10/10/K8R w");
}

#[test]
fn bishop_and_knight_drive_a_king_out_of_the_wrong_corner() {
    assert_finished("chess", "k7/8/1K6/8/8/8/8/2B1N3 w");
}

#[test]
fn an_army_without_janshi_hunts_down_a_lone_emperor() {
    assert_finished(
        "maetakai",
        "*****1*****/****3****/***5***/**3e3**/*9*/11/*9*/**A5A**/***1M3***/****LTL****/*****E***** w E",
    );
}
