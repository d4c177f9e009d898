//! Commands in an order and at times drawn by lot.

use std::thread::sleep;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::after;
use crate::client::Client;

const SESSIONS: u64 = 24;

#[rustfmt::skip]
const UCI: [&str; 21] = [
    "go depth 3", "go infinite", "go movetime 3", "go ponder wtime 60 btime 60", "go nodes 500 searchmoves e2e4",
    "go wtime 1 btime 1", "go depth x", "stop", "stop", "ponderhit", "isready", "isready", "ucinewgame",
    "position startpos", "position fen 7k/5Q2/6K1/8/8/8/8/8 b", "setoption name UCI_Variant value jetan",
    "setoption name UCI_Variant value chess", "setoption name Threads value 3", "setoption name Threads value 1",
    "setoption name Hash value 2", "setoption name MultiPV value 3",
];

#[rustfmt::skip]
const XBOARD: [&str; 26] = [
    "go", "go", "?", "force", "new", "variant maetakai", "variant janus", "usermove e2e4", "usermove e7e5", "undo",
    "remove", "analyze", "exit", ".", "hard", "easy", "post", "hint", "playother", "cores 3", "cores 1", "memory 2",
    "setboard 7k/5Q2/6K1/8/8/8/8/8 b", "result * {over}", "ping 1", "ping 1",
];

/// Sends some of `commands`, and returns them.
fn pester(engine: &mut Client, commands: &[&'static str], rng: &mut ChaCha8Rng) -> Vec<&'static str> {
    let send = |_| {
        let command = *commands.choose(rng).unwrap();
        engine.send(command);
        sleep(Duration::from_micros(*[0, 0, 200, 4_000].choose(rng).unwrap()));
        command
    };
    (0..40).map(send).collect()
}

/// Ends a session by `quit` or by closing the pipe, and returns all that the engine said.
fn end(mut engine: Client, rng: &mut ChaCha8Rng) -> Vec<String> {
    if rng.random() {
        return engine.finish();
    }
    engine.send("quit");
    engine.await_exit()
}

#[test]
fn every_go_gets_one_bestmove() {
    for seed in 0..SESSIONS {
        let (mut engine, mut rng) = (Client::uci("chess"), ChaCha8Rng::seed_from_u64(seed));
        let sent = pester(&mut engine, &UCI, &mut rng);
        let said = end(engine, &mut rng);
        for (command, answer) in [("go", "bestmove "), ("isready", "readyok")] {
            let asked = sent.iter().filter(|sent| sent.starts_with(command)).count();
            assert_eq!(after(&said, answer).len(), asked, "seed {seed}: {sent:#?}");
        }
    }
}

#[test]
fn every_ping_gets_one_pong() {
    for seed in 0..SESSIONS {
        let (mut engine, mut rng) = (Client::xboard("normal"), ChaCha8Rng::seed_from_u64(seed));
        engine.send("st 0.005");
        let sent = pester(&mut engine, &XBOARD, &mut rng);
        let mut said = engine.ask("?");
        said.extend(end(engine, &mut rng));
        let count = |prefixes: &[&str]| {
            sent.iter().filter(|sent| prefixes.iter().any(|prefix| sent.starts_with(prefix))).count()
        };
        assert_eq!(after(&said, "pong 1").len(), count(&["ping"]), "seed {seed}: {sent:#?}");
        // Only the first leg of a move ends in a comma.
        let moves = after(&said, "move ").into_iter().filter(|mv| !mv.ends_with(',')).count();
        assert!(moves <= count(&["go", "usermove"]), "seed {seed}: {sent:#?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_waits_uses_no_processor() {
    let waits = [
        (Client::uci("chess"), "setoption name Threads value 3\ngo infinite depth 1", "info depth"),
        (Client::uci("chess"), "go ponder wtime 99999 depth 1\nsetoption name Hash value 2", "info depth"),
        (Client::xboard("normal"), "cores 3\neasy\nsd 1\ngo", "move "),
    ];
    for (mut engine, commands, sign) in waits {
        engine.send(commands);
        engine.until(sign);
        let before = engine.processor_ticks();
        sleep(Duration::from_millis(400));
        assert!(engine.processor_ticks() - before < 8, "{commands}");
    }
}
