//! What fairyfishnet, the worker of pychess, sends.

use std::collections::HashSet;

use crate::after;
use crate::client::{Client, pipe};

/// It refuses an engine that does not list all of these.
const REQUIRED: &str = "3check antichess asean ataxx atomic cambodian capablanca capahouse chess crazyhouse dobutsu \
    dragon duck grand hoppelpoppel horde janggi kingofthehill kyotoshogi makpong makruk manchu minishogi minixiangqi \
    placement racingkings seirawan shako shatranj shogi shouse sittuyin spartan torishogi xiangqi";

/// The figures of the last line of a search that are the same on every run.
fn nodes_and_move(engine: &mut Client, options: &[&str], go: &str) -> (u64, String) {
    let options: String = options.iter().map(|option| format!("setoption name {option}\n")).collect();
    engine.send(&format!("{options}ucinewgame\n{go}"));
    let lines = engine.until("bestmove");
    assert!(after(&lines, "info string").is_empty(), "{options} {lines:?}");
    let nodes = lines[lines.len() - 2].split(" nodes ").nth(1).unwrap().split(' ').next().unwrap();
    (nodes.parse().unwrap(), lines.last().unwrap().clone())
}

#[test]
fn every_game_that_it_requires_is_listed_and_played_at_its_levels() {
    let lines = pipe("uci");
    let listed: HashSet<_> = after(&lines, "option name UCI_Variant")[0].split(" var ").collect();
    let mut engine = Client::greeted("uci\nsetoption name threads value 1\nsetoption name hash value 1");
    for (game, level) in REQUIRED.split_whitespace().zip([-4, 0, 3, 6, 10, 14, 16, 18, 20].into_iter().cycle()) {
        assert!(listed.contains(game), "{game}");
        engine.send(&format!("setoption name UCI_Chess960 value false\nsetoption name UCI_Variant value {game}"));
        let go = format!(
            "position fen {} moves \ngo movetime 50 depth 1 wtime 6000 btime 6000 winc 0 binc 0",
            engine.display().0
        );
        let options = [&format!("Skill Level value {level}"), "UCI_AnalyseMode value false"];
        assert_ne!(nodes_and_move(&mut engine, &options, &go).1, "bestmove (none)", "{game}");
    }
}

#[test]
fn a_level_outside_the_eight_is_the_nearest_of_them() {
    let mut engine = Client::uci("chess");
    let mut depth = |level: i32| {
        engine.send(&format!("setoption name Skill Level value {level}\ngo depth 4"));
        let lines = engine.until("bestmove");
        after(&lines, "info depth ").last().unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert_eq!([-4, 8, 0, 9, 1, 20, 3].map(&mut depth), [1, 4, 1, 4, 1, 4, 2]);
    for level in ["21", "-21", "300", "x"] {
        assert!(engine.ask(&format!("setoption name Skill Level value {level}"))[0].contains("from 1 to 8"));
    }
}

#[test]
fn analysis_is_at_full_strength_and_the_network_can_be_turned_off() {
    let mut engine = Client::uci("janus");
    let mut search = |options: &[&str]| nodes_and_move(&mut engine, options, "go depth 5");
    let (network, hand_made) = (search(&[]), search(&["EvalFile value hand-made"]));
    assert_ne!(network, hand_made);
    assert_eq!(search(&["EvalFile value <empty>", "Use NNUE value false"]), hand_made);
    assert_eq!(search(&["Use NNUE value true", "Skill Level value 1", "UCI_AnalyseMode value true"]), network);
    assert!(search(&["UCI_AnalyseMode value false"]).0 < network.0);
}
