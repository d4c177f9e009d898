use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::keyboard::Keyboard;
use crate::outcome::{assert_has, error, report};
use crate::waiting::wait_until;
use crate::{Sandbox, number_before};

#[test]
fn self_play_that_is_resumed_plays_the_same_games() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 8 --out whole.games");
    sandbox.run("selfplay --games 3 --out parts.games");
    // What a kill leaves in the middle of a write.
    sandbox.write("parts.games", [sandbox.read("parts.games"), vec![7; 20]].concat());
    assert_has(&sandbox.run("selfplay --games 8 --out parts.games"), "8 games");
    assert_eq!(sandbox.read("parts.games"), sandbox.read("whole.games"));
}

#[test]
fn files_of_different_seeds_join_and_a_game_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 10 --seed 1 --out 1.games");
    sandbox.run("selfplay --games 10 --seed 2 --out 2.games");
    let positions = |files| number_before(&sandbox.run(&format!("fit --epochs 1 --out a.net {files}")), "quiet");
    assert_ne!(sandbox.read("1.games"), sandbox.read("2.games"));
    assert_eq!(positions("1.games 2.games 1.games"), positions("1.games") + positions("2.games"));
}

#[test]
fn a_fit_learns_and_is_reproducible() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --eval hand-made --games 1500 --nodes 1 --out a.games");
    let epochs = sandbox.run("fit --eval hand-made --epochs 20 --out a.net a.games");
    let losses: Vec<f64> =
        epochs.lines().filter_map(|line| line.split_once("validation loss ")?.1.parse().ok()).collect();
    assert!(losses[19] < 0.64 * losses[0], "{epochs}");

    let score = |fen| {
        let commands = "setoption name UCI_Variant value tiny\nsetoption name EvalFile value a.net";
        number_before(&sandbox.ask("tiny.ini", &format!("{commands}\nposition fen {fen}\ngo depth 1")), "nodes")
    };
    assert!(score("1k1r/pppp/4/PPPP/RK1R w") > score("rk1r/pppp/4/PPPP/1K1R w") + 200.0);

    for name in ["b.net", "c.net"] {
        sandbox.run(&format!("fit --epochs 1 --width 128 --out {name} a.games"));
    }
    assert_eq!(sandbox.read("b.net"), sandbox.read("c.net"));
    assert_has(&sandbox.run("fit --epochs 1 --memory 1 --out d.net a.games"), "left out");
}

#[test]
fn a_network_can_grow_wider_and_judges_as_before_until_it_has_learnt() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 3 --out a.games");
    sandbox.run("fit --epochs 1 --width 128 --out wide.net a.games");
    let score = |file| {
        let commands = format!("setoption name UCI_Variant value tiny\nsetoption name EvalFile value {file}");
        let position = "position fen 1k1r/pppp/4/PPPP/RK1R w\ngo depth 1";
        number_before(&sandbox.ask("tiny.ini", &format!("{commands}\n{position}")), "nodes")
    };
    assert!(score("<empty>") > 150.0 && (score("wide.net") - score("<empty>")).abs() < 20.0);
}

#[test]
fn a_general_network_learns_from_several_games_and_serves_others() {
    let sandbox = Sandbox::new();
    let run = |arguments: &str| {
        let output = sandbox.khanjar().args(arguments.split(' ')).args(["--variants", "tiny.ini"]).output().unwrap();
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    };
    for name in ["tiny", "gardner", "janus"] {
        run(&format!(
            "selfplay --variant {name} --games {} --nodes 1 --out {name}.games",
            if name == "janus" { 1 } else { 150 }
        ));
    }
    let epochs = run("fit --general --eval hand-made --epochs 40 --out all.net tiny.games gardner.games");
    assert_has(&epochs, "of 2 variants");
    let loss = |line: &str| line.split_once("training loss ")?.1.split(',').next()?.parse().ok();
    let losses: Vec<f64> = epochs.lines().filter_map(loss).collect();
    assert!(losses[39] < 0.7 * losses[0], "{epochs}");

    let (messages, search) = sandbox.search("shako", &["all.net"]);
    assert!(messages.is_empty() && search != sandbox.search("shako", &[]).1);
    assert_has(&run("selfplay --variant janus --eval all.net --games 2 --out janus.games"), "janus is written by hand");
    assert_has(&run("fit --general --out all.net tiny.games janus.games"), "janus is written by hand");
    assert_has(&run("fit --general --out again.net all.net"), "it holds a general network, not self-play games");
}

#[test]
fn tuned_weights_are_an_evaluation_too() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 50 --out a.games");
    sandbox.run("fit --weights --epochs 100 --out a.weights a.games");
    let (messages, search) = sandbox.search("tiny", &["a.weights"]);
    assert!(messages.is_empty() && search != sandbox.search("tiny", &[]).1);
}

#[test]
fn a_training_run_goes_on_after_a_kill() {
    let sandbox = Sandbox::new();
    let mut training = sandbox.tiny("train --minutes 60").spawn().unwrap();
    let size = || sandbox.path("tiny-training/seed-1.games").metadata().map_or(0, |file| file.len());
    while size() < 20_000 && training.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    let message = error(&mut sandbox.tiny("train --minutes 60"));
    training.kill().unwrap();
    training.wait().unwrap();
    assert_has(&message, "another run is writing to it");

    let kept = number_before(&sandbox.run("selfplay --games 1 --out tiny-training/seed-1.games"), "positions");
    let generations = sandbox.run("train --minutes 0.02");
    assert!(kept > 500.0 && number_before(&generations, "positions") > kept, "{kept}: {generations}");
    assert_has(&generations, " Elo (");
    assert_eq!(sandbox.search("tiny", &["tiny-training/latest.net"]).0, "");
    assert_eq!(sandbox.path("tiny-training/best.net").exists(), generations.contains("new best"));
}

#[test]
fn ctrl_c_ends_a_training_run_and_frees_its_folder() {
    let keyboard = Keyboard::for_test("commands::ctrl_c_ends_a_training_run_and_frees_its_folder");
    let sandbox = Sandbox::new();
    let mut training = keyboard.spawn(&mut sandbox.tiny("train --minutes 2"));
    wait_until(|| sandbox.path("tiny-training/seed-1.games").metadata().is_ok_and(|file| file.len() > 1000));
    let pressed = Instant::now();
    keyboard.press_ctrl_c(&training);
    assert!(training.wait().unwrap().success() && pressed.elapsed() < Duration::from_secs(60));
    assert_has(&sandbox.run("train --minutes 0.001 --epochs 1"), " Elo (");
}

#[test]
fn games_that_are_still_being_played_can_be_fitted_but_not_replaced() {
    let sandbox = Sandbox::new();
    let mut playing = sandbox.tiny("selfplay --minutes 2 --out a.games").spawn().unwrap();
    wait_until(|| sandbox.path("a.games").metadata().is_ok_and(|file| file.len() > 2000));
    let [reader, writer] =
        ["a.net", "a.games"].map(|out| sandbox.tiny(&format!("fit --epochs 1 --out {out} a.games")).output());
    playing.kill().unwrap();
    playing.wait().unwrap();
    assert!(sandbox.path("a.net").exists(), "{reader:?}");
    assert_has(&String::from_utf8_lossy(&writer.unwrap().stderr), "another run is writing to it");
}

#[test]
fn a_folder_stays_locked_during_the_fit() {
    let sandbox = Sandbox::new();
    // The warning about a file that arrives after the start tells that the fit has begun.
    let mut first = sandbox.tiny("train --minutes 0.2 --epochs 65535").stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("tiny-training/seed-1.games").exists() && first.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    sandbox.write("tiny-training/late.games", "KHANJAR");
    let warning = BufReader::new(first.stderr.as_mut().unwrap()).lines().next();
    let intruders = [
        "train --minutes 0.001",
        "train --minutes 0.001 --seed 2",
        "selfplay --games 1 --out tiny-training/seed-1.games",
    ];
    let outputs = intruders.map(|arguments| sandbox.tiny(arguments).output().unwrap());
    let has_ended = first.try_wait().unwrap().is_some();
    first.kill().unwrap();
    first.wait().unwrap();

    assert_has(&warning.unwrap().unwrap(), "late.games");
    for output in outputs {
        assert_has(&String::from_utf8_lossy(&output.stderr), "another run is writing to it");
    }
    assert!(!has_ended && !sandbox.path("tiny-training/seed-2.games").exists());
}

#[test]
fn a_training_run_counts_each_game_of_its_folder_once() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tiny-training")).unwrap();
    let other = sandbox.run("selfplay --games 30 --seed 2 --out tiny-training/other.games");
    sandbox.write("tiny-training/copy.games", sandbox.read("tiny-training/other.games"));
    let all = sandbox.run("train --minutes 0.005 --epochs 1");
    let own = sandbox.run("selfplay --games 0 --out tiny-training/seed-1.games");
    for unit in ["games", "positions"] {
        let all = all.split_once(':').unwrap().0;
        assert_eq!(number_before(all, unit), number_before(&own, unit) + number_before(&other, unit), "{all}");
    }
}

/// One step at the start of the warm-up leaves a network as good as it was.
#[test]
fn a_network_that_only_holds_its_own_is_not_called_best() {
    let sandbox = Sandbox::new();
    sandbox.write("old.net", include_bytes!("../data/version-1/tiny.net"));
    let output = sandbox.run("train --minutes 0.0001 --epochs 1 --eval old.net");
    assert_has(&output, " Elo (-");
    assert!(!output.contains("new best") && !sandbox.path("tiny-training/best.net").exists(), "{output}");
}

#[test]
fn a_training_run_outlives_a_file_that_is_half_copied() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 2 --seed 2 --out 2.games");
    let mut training =
        sandbox.tiny("train --minutes 0.2 --epochs 1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("tiny-training/seed-1.games").exists() && training.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    sandbox.write("tiny-training/2.games", &sandbox.read("2.games")[..100]);
    let warning = BufReader::new(training.stderr.take().unwrap()).lines().next();
    let generation = BufReader::new(training.stdout.take().unwrap()).lines().next();
    training.kill().unwrap();
    training.wait().unwrap();
    assert_has(&warning.unwrap().unwrap(), "2.games: it is cut short");
    assert_has(&generation.unwrap().unwrap(), " Elo (");
}

#[test]
fn a_reader_that_has_gone_changes_no_verdict_and_loses_no_network() {
    let sandbox = Sandbox::new();
    let status = |command: &mut Command| command.stdout(io::pipe().unwrap().1).stderr(Stdio::null()).status().unwrap();
    sandbox.run("selfplay --games 2 --out a.games");
    assert!(
        status(&mut sandbox.tiny("fit --epochs 1 --out a.net a.games")).success() && sandbox.path("a.net").exists()
    );
    sandbox.write("bad.ini", "[bad:nothing]");
    sandbox.write("bad.epd", "4k3/8/8/8/8/8/8/4K3 w - - 0 1; D1 6");
    for arguments in ["check bad.ini", "perft --suite bad.epd"] {
        assert_eq!(status(sandbox.khanjar().args(arguments.split(' '))).code(), Some(1), "{arguments}");
    }
}

#[test]
fn every_kind_of_game_can_be_learnt() {
    let sandbox = Sandbox::new();
    for variant in "chess janus jchess sissastyle jetan maetakai shako antichess 3check clobber".split(' ') {
        let (games, network) = (format!("{variant}.games"), format!("{variant}.net"));
        let run = |arguments: &[&str]| report(sandbox.khanjar().args(arguments).args(["--variant", variant]));
        run(&["selfplay", "--games", "4", "--out", &games]);
        run(&["fit", "--epochs", "1", "--out", &network, &games]);
        assert_eq!(sandbox.search(variant, &[&network]).0, "");
    }
}

#[test]
fn wrong_flags_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 1 --out a.games");
    sandbox.run("fit --epochs 1 --width 128 --out old.net a.games");
    let games = sandbox.read("a.games");
    for (arguments, cause) in [
        ("train --minutes 0", "above 0"),
        ("train --minutes nan", "above 0"),
        ("train --minutes 1 --dir tiny.ini", "tiny.ini"),
        ("train --minutes 1 --eval a.games", "holds self-play games"),
        ("selfplay --out b.games", "--minutes"),
        ("selfplay --games 1 --out tiny.ini", "no network or self-play file"),
        ("fit --width 100 --out a.net a.games", "multiple of 64"),
        ("train --minutes 1 --eval old.net --width 64", "has width 128"),
        ("fit --eval old.net --weights --out a.net a.games", "cannot start from a network"),
        ("fit --out a.games a.games", "holds self-play games"),
        ("fit --out tiny.ini a.games", "no network or self-play file"),
        ("fit --out nowhere/a.net a.games", "a.net"),
        ("fit --out nowhere/ a.games", "nowhere"),
        ("fit --lambda 2 --out a.net a.games", "from 0 to 1"),
    ] {
        assert_has(&error(&mut sandbox.tiny(arguments)), cause);
    }
    assert_eq!((sandbox.read("a.games"), sandbox.read("tiny.ini")), (games, crate::TINY.into()));
}

#[test]
fn games_with_hands_or_on_the_largest_board_can_be_learnt() {
    let sandbox = Sandbox::new();
    let letters = ('a'..='z').filter(|&letter| letter != 'k');
    let pieces: String = (1..).zip(letters).map(|(slot, letter)| format!("customPiece{slot} = {letter}:W\n")).collect();
    let start = format!("zk24/{}24KZ[AZaz] w", "26/".repeat(24));
    let rules = "maxFile = z\nmaxRank = 26\nking = k\npieceDrops = true\nnMoveRule = 10";
    sandbox.write("huge.ini", format!("[huge]\n{rules}\n{pieces}startFen = {start}"));
    for name in ["huge", "minishogi", "flipello"] {
        let run = |arguments: &str| {
            let game = ["--variants", "huge.ini", "--variant", name, "--threads", "1"];
            report(sandbox.khanjar().args(arguments.replace("NAME", name).split(' ')).args(game))
        };
        run("selfplay --games 12 --nodes 1 --out NAME.games");
        run("fit --eval hand-made --epochs 1 --out NAME.net NAME.games");
        let (messages, search) = sandbox.search_in("huge.ini", name, &[&format!("{name}.net")]);
        assert_eq!(messages, "");
        assert_ne!(search, sandbox.search_in("huge.ini", name, &[]).1);
    }
}
