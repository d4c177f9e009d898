//! The protocols of xiangqi GUIs: UCCI, and the Cyclone dialect of UCI.

use crate::after;
use crate::client::{Client, pipe};

const BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
const CENTRAL_CANNON: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1";
/// Black's king has two moves, `e9e8` and `e9f9`.
const TWO_MOVES: &str = "position fen 4k4/9/9/9/9/9/9/9/R8/3K5 b";

fn answer(engine: &mut Client, commands: &str) -> String {
    engine.send(commands);
    let mut lines = std::iter::repeat_with(|| engine.until("").remove(0));
    lines.find(|line| line.contains("bestmove")).unwrap().split(" ponder").next().unwrap().to_owned()
}

#[test]
fn options_are_offered_and_set_without_the_word_name() {
    let settings = "usemillisec false\nhashsize 2\nthreads 0\nponder on\nnewgame\nSkill_Level 3\nname Hash value 1";
    let commands: String = settings.lines().map(|setting| format!("setoption {setting}\n")).collect();
    let lines = pipe(&format!("ucci\n{commands}setoption usebook true\nsetoption useegtb true\nprobe startpos\nquit"));
    for option in ["option usemillisec type check default true", "option newgame type button"] {
        assert!(lines.iter().any(|line| line == option), "{option}");
    }
    assert!(after(&lines, "option hashsize type spin min 1 max ")[0].ends_with(" default 16"));
    assert!(after(&lines, "option UCI_Variant type combo var ")[0].ends_with(" default xiangqi"));
    assert_eq!(lines[lines.len() - 4..], ["ucciok", "info message there is no option 'useegtb'", "pophash", "bye"]);
}

#[test]
fn ranks_count_from_zero_and_red_is_r_or_w() {
    let mut engine = Client::greeted("ucci");
    let other_letters = BOARD.replace('n', "h").replace('B', "E");
    for start in ["startpos".to_owned(), format!("fen {BOARD} w - - 0 1"), format!("fen {other_letters} r")] {
        assert!(engine.ask(&format!("position {start} moves h2e2")).is_empty());
        assert_eq!(engine.display().0, CENTRAL_CANNON);
    }
    assert_eq!(engine.ask("position startpos moves e4e5"), ["info message 'e4e5' is illegal: there is no piece on e4"]);
    assert!(engine.ask("position startpos moves h3h10")[0].contains("as in h2e2"));
    assert_eq!(answer(&mut engine, "go depth 1"), "nobestmove");
}

#[test]
fn a_search_keeps_to_its_own_clock_and_gives_plain_scores() {
    let mut engine = Client::greeted("ucci");
    engine.send("go draw time 100 increment 0 opptime 999999999 oppincrement 0");
    let lines = engine.until("bestmove");
    assert!(after(&lines, "info message").is_empty() && !after(&lines, "info time ").is_empty(), "{lines:?}");
    let words: Vec<_> = after(&lines, "info depth ")[0].split(' ').collect();
    assert!(matches!(words[..], ["0" | "1", "score", score, "pv", ..] if score.parse::<i32>().is_ok()), "{words:?}");
    assert_eq!(answer(&mut engine, "position fen R3k4/R8/9/9/9/9/9/9/9/3K5 b\ngo time 1000 movestogo 1"), "nobestmove");
}

#[test]
fn banned_moves_are_not_played_until_the_next_position() {
    let mut engine = Client::greeted("ucci");
    engine.send(TWO_MOVES);
    assert_eq!(answer(&mut engine, "banmoves e9e8\ngo depth 2"), "bestmove e9f9");
    assert_eq!(answer(&mut engine, "banmoves e9f9 a0a1\ngo depth 2"), "bestmove e9e8");
    assert_eq!(answer(&mut engine, "banmoves e9f9 e9e8\ngo depth 2"), "nobestmove");
    assert_ne!(answer(&mut engine, &format!("{TWO_MOVES}\ngo depth 2")), "nobestmove");
}

#[test]
fn the_cyclone_dialect_is_asked_for_or_told_from_the_position() {
    for commands in [
        "ucicyclone\nuci\nposition startpos".to_owned(),
        "uci\nsetoption name Cyclone Dialect value true\nposition startpos".to_owned(),
        "uci\nstartpos".to_owned(),
        format!("uci\nfen {BOARD} r - - 0 1"),
        format!("uci\nsetoption name UCI_Variant value xiangqi\nfen {BOARD} w"),
        format!("uci\nposition fen {BOARD} w - - 0 1"),
    ] {
        let mut engine = Client::greeted(&format!("{commands} moves h2e2"));
        assert_eq!(engine.display().0, CENTRAL_CANNON, "{commands}");
        assert_eq!(answer(&mut engine, "go depth 1 searchmoves h9g7"), "bestmove h9g7");
    }
}

#[test]
fn a_client_that_names_its_game_keeps_it_and_the_ranks_of_uci() {
    let mut engine = Client::uci("xiangqi");
    assert!(engine.ask(&format!("position fen {BOARD} w moves h3e3")).is_empty());
    assert_eq!(engine.display().0, CENTRAL_CANNON);
    let mut engine = Client::uci("chess");
    assert!(engine.ask(&format!("position fen {BOARD} w"))[0].contains("invalid FEN"));
    assert_eq!(engine.ask("startpos"), ["info string unknown command 'startpos'"]);
}

#[test]
fn a_gui_may_try_one_greeting_after_another() {
    let lines = pipe("ucci\nusi\nuci\nposition startpos moves e2e4\nd");
    assert_eq!(lines.iter().filter(|line| line.ends_with("ok")).collect::<Vec<_>>(), ["ucciok", "usiok", "uciok"]);
    assert!(after(&lines, "Fen: ")[0].starts_with("rnbqkbnr/pppppppp/8/8/4P3/"));
}
