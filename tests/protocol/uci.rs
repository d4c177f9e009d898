//! UCI, as GUIs, match tools and scripts use it.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::client::{Client, pipe};
use crate::{GAMES, KHANJAR, after, diamond, variants_file};

const CASTLES: &str = "r3k4r/10/10/10/10/10/10/R3K4R w KQkq - 0 1";

/// The move, and all that came before it.
fn search(engine: &mut Client, commands: &str) -> (String, Vec<String>) {
    engine.send(commands);
    let mut lines = engine.until("bestmove");
    (lines.pop().unwrap().split(' ').nth(1).unwrap().to_owned(), lines)
}

fn divide(engine: &mut Client, fen: &str) -> Vec<String> {
    let lines = engine.ask(&format!("position fen {fen}\ngo perft 1"));
    lines.iter().filter_map(|line| line.strip_suffix(": 1")).map(str::to_owned).collect()
}

#[test]
fn the_greeting_lists_the_options_and_the_games() {
    let lines = pipe("uci");
    let names: Vec<_> = after(&lines, "option name ").iter().map(|rest| rest.split(" type").next().unwrap()).collect();
    let promised = "Threads,Hash,Clear Hash,MultiPV,Ponder,Move Overhead,Skill Level,UCI_LimitStrength,UCI_Elo,\
                    UCI_ShowWDL,Opening Variety,OwnBook,BookFile,UCI_Chess960,\
                    UCI_Variant,VariantPath,EvalFile,Cyclone Dialect";
    assert_eq!(names.join(","), promised);
    let offered: Vec<_> = after(&lines, "option name UCI_Variant")[0].split(" var ").collect();
    assert!(GAMES.iter().all(|game| offered.contains(game)), "{offered:?}");
    assert_eq!((lines[0].starts_with("id name Khanjar"), lines.last().unwrap().as_str()), (true, "uciok"));
}

#[test]
fn perft_is_laid_out_for_scripts_and_finished_before_quit() {
    let lines =
        pipe(&format!("setoption name uci_variant value janus\nposition fen {CASTLES} moves\ngo perft 4\nquit"));
    let (moves, end) = lines.split_at(lines.len() - 3);
    assert_eq!(end, ["", "Nodes searched: 472333", ""]);
    let counts = moves.iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap());
    assert_eq!(counts.sum::<u64>(), 472_333);
    assert_eq!(pipe("go perft 0"), ["", "Nodes searched: 1", ""]);
}

#[test]
fn janus_castles_to_b1_and_i1_through_safe_squares_only() {
    let mut engine = Client::uci("janus");
    for (mv, rank) in [("e1b1", "/1KR6R "), ("e1i1", "/R6RK1 ")] {
        engine.send(&format!("position fen {CASTLES} moves {mv}"));
        assert!(engine.display().0.contains(rank));
    }
    let moves = divide(&mut engine, "4k2r2/10/10/10/10/10/10/R3K4R w KQ - 0 1");
    assert!(moves.contains(&"e1b1".into()) && !moves.contains(&"e1i1".into()));
}

#[test]
fn every_promotion_carries_its_letter() {
    let moves = divide(&mut Client::uci("janus"), "4k5/P9/10/10/10/10/10/4K5 w - - 0 1");
    let mut letters = after(&moves, "a7a8");
    letters.sort_unstable();
    assert_eq!(letters, ["b", "j", "n", "q", "r"]);
}

#[test]
fn rights_that_the_board_contradicts_are_dropped() {
    let mut engine = Client::uci("chess");
    assert!(engine.ask("position fen 4k3/8/8/8/8/8/8/4K2R w KQkq e6 0 1").is_empty());
    assert_eq!(engine.display().0, "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn a_finished_game_gets_no_move_but_a_drawn_counter_does() {
    let mut engine = Client::uci("chess");
    for (fen, score) in [("R3k3/8/4K3/8/8/8/8/8 b", "score mate 0 "), ("k7/2Q5/8/8/8/8/8/K7 b", "score cp 0 ")] {
        let (best, lines) = search(&mut engine, &format!("position fen {fen}\ngo depth 3"));
        assert!(best == "(none)" && lines.last().unwrap().contains(score), "{best} {lines:?}");
    }
    for fen in ["k7/8/8/8/8/8/8/K6R w - - 100 90", "k7/8/8/8/8/8/8/K6N w - - 0 1"] {
        assert_ne!(search(&mut engine, &format!("position fen {fen}\ngo depth 3")).0, "(none)");
        assert_eq!(engine.display().1, "1/2-1/2");
    }
}

#[test]
fn a_stalemate_counts_before_the_counter() {
    let commands = "position fen 8/8/8/8/p7/8/8/2B5 w - - 99 80\ngo depth 2 searchmoves c1a3";
    let (_, lines) = search(&mut Client::uci("antichess"), commands);
    assert!(lines.last().unwrap().contains("score mate -"), "{lines:?}");
}

#[test]
fn a_quit_that_has_waited_for_a_count_ends_the_search_after_it() {
    let mut engine = Client::uci("chess");
    engine.send("go perft 5\ngo infinite\nucinewgame\nquit");
    assert_eq!(after(&engine.await_exit(), "bestmove").len(), 1);
}

#[test]
fn an_endless_search_answers_only_when_told() {
    let mut engine = Client::uci("janus");
    let mate_in_one = "position fen k9/10/K9/10/J9/10/10/10 w - - 0 1";
    for (go, release) in
        [("infinite", "stop"), ("ponder wtime 1000 btime 1000", "ponderhit"), ("ponder depth 1", "stop")]
    {
        engine.send(&format!("{mate_in_one}\ngo {go}"));
        engine.until("info depth");
        assert!(after(&engine.ask("setoption name Hash value 1"), "bestmove").is_empty(), "{go}");
        assert_eq!(search(&mut engine, release).0, "a4c6");
    }
}

#[test]
fn large_limits_and_searchmoves_are_honoured() {
    let mut engine = Client::uci("janus");
    for go in ["depth 1000 searchmoves j2j4", "searchmoves j2j4 mate 300", "infinite searchmoves j2j4"] {
        engine.send(&format!("go {go}"));
        engine.until("info depth 3 ");
        assert_eq!(search(&mut engine, "stop").0, "j2j4");
    }
    let (best, lines) = search(&mut engine, "position fen k9/10/K9/10/J9/10/10/10 w\ngo mate 300");
    assert!(best == "a4c6" && lines.last().unwrap().contains("score mate 1 "));
}

#[test]
fn go_mate_says_when_there_is_none() {
    let (_, lines) = search(&mut Client::uci("crazyhouse"), "go mate 2");
    assert_eq!(lines.last().unwrap(), "info string no mate in 2");
}

#[test]
fn black_moves_on_its_own_clock() {
    let commands = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1\n\
                    go wtime 4000000000 btime 100 movestogo 1";
    assert_ne!(search(&mut Client::uci("chess"), commands).0, "(none)");
}

#[test]
fn multipv_gives_different_lines_with_several_threads() {
    let mut engine = Client::uci("sissastyle");
    let (_, lines) = search(&mut engine, "setoption name MultiPV value 3\nsetoption name threads value 2\ngo depth 3");
    let deepest = after(&lines, "info depth 3 ");
    let firsts: HashSet<_> = deepest.iter().map(|line| line.split(" pv ").nth(1).unwrap().split(' ').next()).collect();
    assert_eq!(firsts.len(), 3, "{lines:#?}");
}

#[test]
fn play_is_the_same_unless_variety_or_a_low_skill_is_asked_for() {
    let openings = |option: &str| {
        let mut engine = Client::uci("jchess");
        engine.send(&format!("setoption name Hash value 1\nsetoption name {option}"));
        (0..24).map(|_| search(&mut engine, "ucinewgame\ngo depth 2").0).collect::<HashSet<_>>().len()
    };
    assert_eq!(openings("Opening Variety value false"), 1);
    assert!(openings("Opening Variety value true") > 1 && openings("Skill Level value 1") > 1);
}

#[test]
fn a_khanjar_is_announced() {
    let commands = format!("position fen {}\ngo depth 1 searchmoves f6h8", diamond("**7**/*5a3*/5M5/*9*/**7**"));
    let (best, lines) = search(&mut Client::uci("maetakai"), &commands);
    assert_eq!((best.as_str(), lines.last().unwrap().as_str()), ("f6g7,g7h8", "info string khanjar"));
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    let mut engine = Client::uci("chess");
    for (command, cause) in [
        ("frobnicate now", "unknown command 'frobnicate'"),
        ("isreadyx", "unknown command"),
        ("setoption Hash 3", "setoption name NAME"),
        ("setoption name Depth value 3", "no option 'Depth'"),
        ("setoption name Hash value 0", "Hash must be a whole number from 1"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name UCI_Variant value nonesuch", "'nonesuch'"),
        ("setoption name VariantPath value no such file.ini", "cannot read no such file.ini"),
        ("go perft deep", "'deep'"),
        ("go perft 999", "at most"),
    ] {
        let lines = engine.ask(command);
        assert!(matches!(&lines[..], [line] if line.starts_with("info string ") && line.contains(cause)), "{lines:?}");
    }
    for go in ["go depth x", "go searchmoves e2e5", "go movetime"] {
        let (best, lines) = search(&mut engine, go);
        assert_eq!((best.as_str(), lines.len()), ("(none)", 1), "{go}");
    }
    assert_ne!(search(&mut engine, "go depth 1").0, "(none)");
}

#[test]
fn nothing_is_played_from_a_stale_board() {
    let mut engine = Client::uci("chess");
    let too_long = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for (position, cause) in [
        ("fen 8/8/8 w - - 0 1", "3 ranks"),
        ("startpos moves e2e4 e2e4", "no piece on e2"),
        ("startpos e2e4", "position startpos"),
        ("", "position startpos"),
        (&too_long, "longer than 1048576 bytes"),
    ] {
        let lines = engine.ask(&format!("position startpos\nposition {position}"));
        assert!(matches!(&lines[..], [line] if line.contains(cause)), "{lines:?}");
        assert_eq!(search(&mut engine, "go infinite").0, "(none)");
    }
    assert_ne!(search(&mut engine, "position startpos\ngo depth 1").0, "(none)");
}

#[test]
fn a_script_is_served_in_order_and_an_endless_search_ends_with_it() {
    let lines = pipe("go depth 4\nposition startpos moves e2e4\ngo depth 3\ngo perft 1\nisready\ngo infinite");
    let is_mark = |line: &&str| ["bestmove", "Nodes", "readyok"].contains(line);
    let marks: Vec<_> = lines.iter().filter_map(|line| line.split(' ').next()).filter(is_mark).collect();
    assert_eq!(marks, ["bestmove", "bestmove", "Nodes", "readyok", "bestmove"]);
    let first_search = lines.split(|line| line.starts_with("bestmove")).next().unwrap();
    assert!(first_search.last().unwrap().starts_with("info depth 4 "));
}

#[test]
fn quit_and_stop_end_what_would_take_for_ever() {
    let mut engine = Client::uci("jetan");
    assert_eq!(engine.ask("go perft 20\nstop"), ["info string perft was stopped"]);
    engine.send("go depth 99\nucinewgame\nquit");
    assert_eq!(after(&engine.await_exit(), "bestmove").len(), 1);
}

#[test]
fn each_go_gets_one_bestmove_whatever_the_order_of_commands() {
    let commands = [
        "go infinite",
        "go depth 2",
        "go ponder depth 2",
        "go ponder wtime 9 btime 9",
        "go nodes 1",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "position startpos moves e2e4",
        "position fen x",
        "setoption name Threads value 2",
        "setoption name Threads value 1",
        "setoption name UCI_Variant value maetakai",
        "setoption name Clear Hash",
        "d",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..8 {
        let script: Vec<_> = (0..60).map(|_| commands.choose(&mut random).unwrap().to_string()).collect();
        let mut engine = Client::start(&[]);
        engine.send("setoption name Hash value 1");
        for command in &script {
            engine.send(command);
            std::thread::sleep(std::time::Duration::from_micros(random.random_range(0..1500)));
        }
        let lines = engine.finish();
        assert_eq!(after(&lines, "bestmove").len(), after(&script, "go").len(), "{script:?}");
        assert_eq!(after(&lines, "readyok").len(), after(&script, "isready").len(), "{script:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_engine_quietly() {
    let mut child =
        Command::new(KHANJAR).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "go infinite").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_first_known_command_chooses_the_protocol() {
    assert_eq!(pipe("hello\nxboard\nping 1"), ["info string unknown command 'hello'", "pong 1"]);
    assert_eq!(pipe("isready\nxboard"), ["readyok", "info string unknown command 'xboard'"]);
}

#[test]
fn a_second_greeting_lists_the_games_of_the_variant_path() {
    let file = variants_file();
    let path = file.path().display();
    let mut engine = Client::uci("chess");
    let problems = engine.ask(&format!("setoption name variantpath value {path}"));
    assert!(problems[0].starts_with(&format!("info string {path}:4: broken is skipped")), "{problems:?}");
    let offers_it = |lines: Vec<String>| after(&lines, "option name UCI_Variant")[0].contains(" var small ");
    assert!(offers_it(engine.ask("uci")));
    let lines = engine.ask("setoption name uci_variant value small\nposition startpos moves\ngo perft 1");
    assert_eq!(after(&lines, "Nodes searched: "), ["18"]);
    assert!(!offers_it(engine.ask("setoption name VariantPath value <empty>\nuci")));
}

#[test]
fn chess960_castles_onto_the_rook() {
    let mut engine = Client::uci("chess");
    engine.send("setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/1R3K1R w HB - 0 1 moves f1b1");
    assert!(engine.display().0.starts_with("4k3/8/8/8/8/8/8/2KR3R b "));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    assert_eq!(pipe("joho debug on\nwell then isready"), ["readyok"]);
}

#[test]
fn a_game_may_have_a_hundred_thousand_half_moves() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(25_000);
    let mut engine = Client::uci("chess");
    assert_eq!(engine.ask(&format!("position startpos moves {moves}")), [""; 0]);
    assert!(engine.ask(&format!("position startpos moves {moves} e2e4"))[0].contains("at most 100000 half-moves"));
}
