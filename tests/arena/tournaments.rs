//! More than two engines, and odds.

use std::process::Command;

use crate::{KHANJAR, TestDir, assert_has, error, json, report};

fn tournament(dir: &TestDir, more: &str) -> Command {
    let flags = "--variant gardner --option Hash=1 --name 1:weak --name 2:strong --name 3:middling";
    dir.engine_match([KHANJAR; 3], &format!("{flags} --nodes 60 --limit 1:nodes=1 --limit 2:nodes=3000 {more}"))
}

#[test]
fn a_round_robin_ranks_its_players_and_its_file_scores_alike() {
    let dir = TestDir::new();
    let figures = json(&mut tournament(&dir, "--games 8 --concurrency 2 --pgn all.pgn"));
    let players = figures["players"].as_array().unwrap();
    assert_eq!(
        players.iter().map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>(),
        ["strong", "middling", "weak"]
    );
    assert!(players.iter().all(|player| player["games"] == 16) && figures["games"] == 24);
    let elo = |rank: usize, key: &str| players[rank]["elo"][key].as_f64().unwrap();
    assert!(elo(0, "low") > elo(2, "high") && (0..3).map(|rank| elo(rank, "estimate")).sum::<f64>().abs() < 1e-6);

    let table = report(&mut dir.khanjar("score all.pgn"));
    assert_has(&table, "3 players at gardner, 24 games");
    assert_has(&table, &format!("1  strong    {:+.0}", elo(0, "estimate")));
    assert_eq!(table, report(&mut tournament(&dir, "--games 8 --pgn all.pgn --resume")));
    assert_has(&error(&mut dir.khanjar("score all.pgn --sprt 0 5")), "two players");
}

#[test]
fn a_gauntlet_is_resumed_only_as_it_began() {
    let dir = TestDir::new();
    report(&mut tournament(&dir, "--gauntlet --games 1 --pgn parts.pgn"));
    let resumed = report(&mut tournament(&dir, "--gauntlet --games 4 --pgn parts.pgn --resume"));
    assert_eq!(resumed, report(&mut tournament(&dir, "--gauntlet --games 4")));
    let [white, black] = ["White", "Black"].map(|side| dir.tags("parts.pgn", side));
    assert!(white.len() == 8 && white.iter().zip(&black).all(|(white, black)| white == "weak" || black == "weak"));
    for change in ["", "--gauntlet --limit 3:depth=2"] {
        assert_has(&error(&mut tournament(&dir, &format!("{change} --pgn parts.pgn --resume"))), "the Settings");
    }
}

#[test]
fn each_engine_is_told_its_own_limit() {
    let dir = TestDir::new();
    let flags = "--games 1 --max-moves 6 --margin 60 --tc 0.4+0.001 --log log --pgn odds.pgn";
    report(&mut dir.engine_match([KHANJAR; 2], &format!("{flags} --limit 2:tc=0.2+0.002")));
    assert_has(&dir.read("log"), "go wtime 400 btime 200 winc 1 binc 2");
    assert_eq!(
        ["WhiteTimeControl", "BlackTimeControl"].map(|tag| dir.tags("odds.pgn", tag)),
        [["0.4+0.001"], ["0.2+0.002"]]
    );

    report(
        &mut dir.engine_match([KHANJAR; 2], &format!("{}2 --limit 2:depth=2", flags.replace("log log", "log mixed"))),
    );
    assert_has(&dir.read("mixed"), "go wtime 400 btime 400 winc 1 binc 1");
    assert_has(&dir.read("mixed"), "go depth 2");
}

#[test]
fn flags_that_fit_no_engine_are_refused() {
    let dir = TestDir::new();
    for (flags, cause) in [
        ("--limit 4:nodes=5", "there is no engine 4"),
        ("--option 0:Hash=1", "there is no engine 0"),
        ("--limit 2:time=5", "write tc, movetime, nodes or depth"),
        ("--limit 2:nodes=0", "above zero"),
        ("--sprt 0 5", "two players"),
    ] {
        assert_has(&error(&mut tournament(&dir, flags)), cause);
    }
}
