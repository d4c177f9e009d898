use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::outcome::{assert_has, error, report};
use crate::{Desk, number_before};

#[test]
fn self_play_that_is_resumed_plays_the_same_games() {
    let desk = Desk::new();
    desk.run("selfplay --games 8 --out whole.games");
    desk.run("selfplay --games 3 --out parts.games");
    // What a kill leaves in the middle of a write.
    desk.write("parts.games", [desk.read("parts.games"), vec![7; 20]].concat());
    assert_has(&desk.run("selfplay --games 8 --out parts.games"), "8 games");
    assert_eq!(desk.read("parts.games"), desk.read("whole.games"));
}

#[test]
fn files_of_different_seeds_join_and_a_game_counts_once() {
    let desk = Desk::new();
    desk.run("selfplay --games 10 --seed 1 --out 1.games");
    desk.run("selfplay --games 10 --seed 2 --out 2.games");
    let positions = |files| number_before(&desk.run(&format!("fit --epochs 1 --out a.net {files}")), "calm");
    assert_ne!(desk.read("1.games"), desk.read("2.games"));
    assert_eq!(positions("1.games 2.games 1.games"), positions("1.games") + positions("2.games"));
}

#[test]
fn a_fit_learns_and_is_reproducible() {
    let desk = Desk::new();
    desk.run("selfplay --games 1500 --nodes 1 --out a.games");
    let passes = desk.run("fit --epochs 20 --out a.net a.games");
    let errors: Vec<_> = passes.lines().filter(|line| line.starts_with("Pass")).collect();
    assert!(number_before(errors[19], "on games") < 0.8 * number_before(errors[0], "on games"), "{passes}");

    let score = |fen| {
        let commands = "setoption name UCI_Variant value tiny\nsetoption name EvalFile value a.net";
        number_before(&desk.ask("tiny.ini", &format!("{commands}\nposition fen {fen}\ngo depth 1")), "nodes")
    };
    assert!(score("1k1r/pppp/4/PPPP/RK1R w") > score("rk1r/pppp/4/PPPP/1K1R w") + 200.0);

    for name in ["b.net", "c.net"] {
        desk.run(&format!("fit --epochs 1 --width 128 --out {name} a.games"));
    }
    assert_eq!(desk.read("b.net"), desk.read("c.net"));
    assert_has(&desk.run("fit --epochs 1 --memory 1 --out d.net a.games"), "left out");
}

#[test]
fn fitted_weights_are_an_evaluation_too() {
    let desk = Desk::new();
    desk.run("selfplay --games 50 --out a.games");
    desk.run("fit --weights --epochs 100 --out a.weights a.games");
    let (messages, search) = desk.search("tiny", &["a.weights"]);
    assert!(messages.is_empty() && search != desk.search("tiny", &[]).1);
}

#[test]
fn a_course_goes_on_after_a_kill() {
    let desk = Desk::new();
    let mut course = desk.tiny("train --minutes 60").spawn().unwrap();
    let size = || desk.path("tiny-training/seed-1.games").metadata().map_or(0, |file| file.len());
    while size() < 20_000 && course.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    let message = error(&mut desk.tiny("train --minutes 60"));
    course.kill().unwrap();
    course.wait().unwrap();
    assert_has(&message, "another run is writing to it");

    let kept = number_before(&desk.run("selfplay --games 1 --out tiny-training/seed-1.games"), "positions");
    let rounds = desk.run("train --minutes 0.02");
    assert!(kept > 500.0 && number_before(&rounds, "positions") > kept, "{kept}: {rounds}");
    assert_has(&rounds, " Elo (");
    assert_eq!(desk.search("tiny", &["tiny-training/latest.net"]).0, "");
    assert_eq!(desk.path("tiny-training/best.net").exists(), rounds.contains("new best"));
}

#[test]
fn a_course_outlives_a_file_that_is_half_copied() {
    let desk = Desk::new();
    desk.run("selfplay --games 2 --seed 2 --out 2.games");
    let mut course =
        desk.tiny("train --minutes 0.2 --epochs 1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !desk.path("tiny-training/seed-1.games").exists() && course.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    desk.write("tiny-training/2.games", &desk.read("2.games")[..100]);
    let warning = BufReader::new(course.stderr.take().unwrap()).lines().next();
    let round = BufReader::new(course.stdout.take().unwrap()).lines().next();
    course.kill().unwrap();
    course.wait().unwrap();
    assert_has(&warning.unwrap().unwrap(), "2.games: it is cut short");
    assert_has(&round.unwrap().unwrap(), " Elo (");
}

#[test]
fn a_reader_that_has_gone_changes_no_verdict_and_loses_no_network() {
    let desk = Desk::new();
    let status = |command: &mut Command| command.stdout(io::pipe().unwrap().1).stderr(Stdio::null()).status().unwrap();
    desk.run("selfplay --games 2 --out a.games");
    assert!(status(&mut desk.tiny("fit --epochs 1 --out a.net a.games")).success() && desk.path("a.net").exists());
    desk.write("bad.ini", "[bad:nothing]");
    desk.write("bad.epd", "4k3/8/8/8/8/8/8/4K3 w - - 0 1; D1 6");
    for arguments in ["check bad.ini", "perft --suite bad.epd"] {
        assert_eq!(status(desk.khanjar().args(arguments.split(' '))).code(), Some(1), "{arguments}");
    }
}

#[test]
fn every_kind_of_game_can_be_learnt() {
    let desk = Desk::new();
    for variant in ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai", "shako", "antichess", "3check"] {
        let (games, network) = (format!("{variant}.games"), format!("{variant}.net"));
        let run = |arguments: &[&str]| report(desk.khanjar().args(arguments).args(["--variant", variant]));
        run(&["selfplay", "--games", "4", "--out", &games]);
        run(&["fit", "--epochs", "1", "--out", &network, &games]);
        assert_eq!(desk.search(variant, &[&network]).0, "");
    }
}

#[test]
fn wrong_flags_are_refused_before_any_work() {
    let desk = Desk::new();
    desk.run("selfplay --games 1 --out a.games");
    desk.run("fit --epochs 1 --out old.net a.games");
    let games = desk.read("a.games");
    for (arguments, cause) in [
        ("train --minutes 0", "above 0"),
        ("train --minutes nan", "above 0"),
        ("train --minutes 1 --dir tiny.ini", "tiny.ini"),
        ("train --minutes 1 --eval a.games", "holds self-play games"),
        ("selfplay --out b.games", "--minutes"),
        ("selfplay --games 1 --out tiny.ini", "no network or self-play file"),
        ("fit --width 100 --out a.net a.games", "multiple of 64"),
        ("fit --eval old.net --width 128 --out a.net a.games", "has width 64"),
        ("train --minutes 1 --eval old.net --width 128", "has width 64"),
        ("fit --eval old.net --weights --out a.net a.games", "cannot start from a network"),
        ("fit --out a.games a.games", "holds self-play games"),
        ("fit --out tiny.ini a.games", "no network or self-play file"),
        ("fit --out nowhere/a.net a.games", "a.net"),
    ] {
        assert_has(&error(&mut desk.tiny(arguments)), cause);
    }
    assert_eq!((desk.read("a.games"), desk.read("tiny.ini")), (games, crate::TINY.into()));
}
