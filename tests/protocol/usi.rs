//! The Universal Shogi Interface.

use std::process::Command;
use std::time::Instant;

use crate::client::{Client, pipe};
use crate::{KHANJAR, after};

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
/// The classic problem of the three silvers, in which the bishop is given up.
const MATE_IN_THREE: &str = "position sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1";

fn sfen(engine: &mut Client, commands: &str) -> String {
    let lines = engine.ask(&format!("{commands}\nd"));
    assert!(after(&lines, "info string").is_empty(), "{lines:?}");
    after(&lines, "Sfen: ")[0].to_owned()
}

fn answer(engine: &mut Client, commands: &str, prefix: &str) -> String {
    engine.send(commands);
    engine.until(prefix).pop().unwrap()
}

#[test]
fn the_greeting_offers_shogi_and_options_of_one_word() {
    let lines = pipe("usi");
    let options = after(&lines, "option name ");
    assert!(options.iter().all(|option| option.split(' ').nth(1) == Some("type")), "{options:?}");
    for start in
        ["USI_Hash type spin", "USI_Ponder type check", "Skill_Level ", "USI_Variant type combo default shogi "]
    {
        assert!(options.iter().any(|option| option.starts_with(start)), "{start}");
    }
    assert_eq!(lines.last().unwrap(), "usiok");
    let options = ["USI_Hash value 2", "USI_Ponder value true", "Skill_Level value 3", "Threads value 1", "Clear_Hash"];
    let commands = options.map(|option| format!("setoption name {option}\n")).concat() + "usinewgame\ngameover win";
    assert_eq!(sfen(&mut Client::greeted("usi"), &commands), START);
}

#[test]
fn moves_promotions_and_drops_lead_to_the_right_sfen() {
    let mut engine = Client::greeted("usi");
    let traded = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/4B4/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
    assert_eq!(sfen(&mut engine, "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e"), traded);
    for text in [traded, "8l/1l+R2P3/p2pBG1pp/kps1p4/Nn1P2G2/P1P1P2PP/1PS6/1KSG3+r1/LN2+p3L w Sbgn3p 124"] {
        assert_eq!(sfen(&mut engine, &format!("position sfen {text}")), text);
    }
    assert_eq!(sfen(&mut engine, "position sfen 4k4/9/9/9/9/9/9/9/4K4 b p10PR"), "4k4/9/9/9/9/9/9/9/4K4 b R10Pp 1");
}

#[test]
fn other_games_are_chosen_by_either_name_of_the_option() {
    let mut engine = Client::greeted("usi");
    let mini = "setoption name USI_Variant value minishogi\nposition startpos moves 5d5c";
    assert_eq!(sfen(&mut engine, mini), "rbsgk/4p/P4/5/KGSBR w - 2");
    let kyoto = "setoption name UCI_Variant value kyotoshogi\nposition sfen 2k2/5/5/5/2K2 b P 1 moves +P*1c";
    assert_eq!(sfen(&mut engine, kyoto), "2k2/5/4+P/5/2K2 w - 2");
}

#[test]
fn every_move_that_is_written_can_be_read() {
    for greeting in ["usi", "ucci"] {
        for game in ["grand", "jetan", "maetakai", "amazons", "placement", "seirawan", "janggi", "kyotoshogi"] {
            let mut engine = Client::greeted(&format!("{greeting}\nsetoption name UCI_Variant value {game}"));
            let lines = engine.ask("go perft 1");
            let moves: Vec<_> = lines.iter().filter_map(|line| line.strip_suffix(": 1")).collect();
            let commands = moves.iter().take(200).map(|mv| format!("position startpos moves {mv}\n"));
            assert_eq!((moves.is_empty(), engine.ask(&commands.collect::<String>())), (false, vec![]), "{game}");
        }
    }
}

#[test]
fn bad_input_is_named_in_the_squares_of_usi() {
    let mut engine = Client::greeted("usi");
    let kings = "sfen 4k4/9/9/9/9/9/9/4P4/4K4";
    for (arguments, cause) in [
        ("startpos moves 5e5d".to_owned(), "there is no piece on 5e"),
        ("startpos moves e3e4".to_owned(), "as in 7g7f"),
        ("startpos moves 0a0b".to_owned(), "no move on this board"),
        ("startpos moves 7j7é".to_owned(), "no move on this board"),
        ("startpos moves P*99999999999999999999999e".to_owned(), "no move on this board"),
        (format!("{kings} b P 1 moves P*5e"), "'P*5e' is illegal: the rules forbid dropping"),
        (format!("{kings} r - 1"), "must be 'b' or 'w'"),
        (format!("{kings} b 2 1"), "the hands '2'"),
        (format!("{kings} b 0Pé 1"), "the hands"),
        (format!("{kings} b 9999999999P 1"), "the hands"),
        (format!("{kings} b X 1"), "'X' is no piece"),
        (format!("{kings} b - x"), "the ply 'x'"),
        (kings.to_owned(), "write the board"),
        (String::new(), "position sfen SFEN"),
    ] {
        let lines = engine.ask(&format!("position {arguments}"));
        assert!(matches!(&lines[..], [line] if line.starts_with("info string ") && line.contains(cause)), "{lines:?}");
    }
    assert_eq!(answer(&mut engine, "go byoyomi 100", "bestmove"), "bestmove resign");
    assert_eq!(answer(&mut engine, "go mate 100", "checkmate"), "checkmate timeout");
}

#[test]
fn mates_are_counted_in_plies_and_the_mated_side_resigns() {
    let mut engine = Client::greeted("usi");
    for (moves, score) in [("", " score mate 3 "), ("1f5b+", " score mate -2 ")] {
        engine.send(&format!("{MATE_IN_THREE} moves {moves}\ngo depth 6"));
        let lines = engine.until("bestmove");
        assert!(lines[lines.len() - 2].contains(score), "{lines:?}");
    }
    let mated = format!("{MATE_IN_THREE} moves 1f5b+ 4a5b S*4b\ngo btime 0 wtime 0 byoyomi 1000");
    assert_eq!(answer(&mut engine, &mated, "bestmove"), "bestmove resign");
}

#[test]
fn go_mate_solves_by_checks_alone() {
    let mut engine = Client::greeted("usi");
    let mut solve = |position: &str, time| answer(&mut engine, &format!("{position}\ngo mate {time}"), "checkmate");
    let solution = solve(MATE_IN_THREE, "infinite");
    assert!(["checkmate 1f5b+ 4a5b S*4b", "checkmate 1f5b+ 6a5b S*6b"].contains(&solution.as_str()), "{solution}");
    // No check at all; a mate only by a dropped pawn; checks without end.
    for board in ["startpos", "sfen 7nk/7l1/8G/9/9/9/9/9/K8 b P 1", "sfen 8k/9/9/9/9/9/9/9/K8 b R 1"] {
        assert_eq!(solve(&format!("position {board}"), "20000"), "checkmate nomate", "{board}");
    }
    let endless = "position sfen 9/9/9/9/4k4/9/9/9/K8 b 2R2B4P4g4s 1";
    assert_eq!(solve(endless, "20"), "checkmate timeout");
    assert_eq!(solve(endless, "infinite\nstop"), "checkmate timeout");
    assert!(answer(&mut engine, "go nodes 100", "bestmove").starts_with("bestmove "));
}

#[test]
fn the_first_player_thinks_on_btime_and_uses_its_byoyomi() {
    let mut engine = Client::greeted("usi");
    // On the other clock it would think for longer than the client waits.
    answer(&mut engine, "go btime 100 wtime 999999999", "bestmove");
    answer(&mut engine, "position startpos moves 7g7f\ngo btime 999999999 wtime 100", "bestmove");
    let start = Instant::now();
    answer(&mut engine, "go btime 0 wtime 0 byoyomi 300", "bestmove");
    assert!(start.elapsed().as_millis() >= 250);
}

#[test]
fn pondering_ends_with_a_hit_or_with_the_game() {
    let mut engine = Client::greeted("usi");
    for end in ["ponderhit", "gameover lose"] {
        assert!(after(&engine.ask("go ponder btime 0 wtime 0 byoyomi 50"), "bestmove").is_empty());
        assert_ne!(answer(&mut engine, end, "bestmove"), "bestmove resign");
    }
}

#[test]
#[ignore = "needs cshogi"]
fn the_client_of_cshogi_plays_a_whole_game() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocol/usi_client.py");
    let output = Command::new("python3").args([script, KHANJAR]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
