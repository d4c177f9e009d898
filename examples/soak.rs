//! Has a UCI engine play itself at all its games in turn, with the library as referee.
//!
//!     cargo build && cargo run --example soak -- target/debug/khanjar 10000
//!
//! It fails at a crash, an illegal move or line, or a loss on time. A second number skips that many games, so that a
//! run can go on where it stopped, and names after that choose the games. Half of the games go on from a FEN of their
//! opening, with its hands, walls and promoted pieces.

use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use khanjar::Game;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// No clock grows beyond this, which keeps the moves quick.
const CLOCK: Duration = Duration::from_millis(150);
const INCREMENT: Duration = Duration::from_millis(20);
/// The engine keeps so many milliseconds in hand, and so plays fast without depending on a quiet machine.
const OVERHEAD: u32 = 100;
const MOST_OPENING_PLIES: usize = 12;
const MOST_PLIES: usize = 300;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Engine {
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    /// The replies to a command, up to the one that starts with `last`.
    fn ask(&mut self, command: &str, last: &str) -> Outcome<Vec<String>> {
        self.input.write_all(format!("{command}\n").as_bytes())?;
        let mut replies = Vec::new();
        while !replies.last().is_some_and(|reply: &String| reply.starts_with(last)) {
            replies.push(self.output.next().ok_or("the engine has ended")??);
        }
        Ok(replies)
    }

    fn variants(&mut self) -> Outcome<Vec<String>> {
        let greeting = self.ask("uci", "uciok")?;
        let option = greeting.iter().find(|line| line.contains("UCI_Variant")).ok_or("the engine lists no games")?;
        Ok(option.split(" var ").skip(1).map(str::to_owned).collect())
    }

    /// Its move, once that and every line that it shows have proved legal.
    fn think(&mut self, game: &mut Game, start: &str, moves: &[String], clocks: [Duration; 2]) -> Outcome<String> {
        // The side to move is given its own clock for both colours, as not every game starts with White.
        let (time, increment) = (clocks[moves.len() % 2].as_millis(), INCREMENT.as_millis());
        let go = format!("go wtime {time} btime {time} winc {increment} binc {increment}");
        let replies = self.ask(&format!("position {start} moves {}\n{go}", moves.join(" ")), "bestmove")?;
        for (_, line) in replies.iter().filter_map(|reply| reply.split_once(" pv ")) {
            check_line(game, line).map_err(|cause| format!("the line {line}: {cause}"))?;
        }
        Ok(replies.last().and_then(|reply| reply.split(' ').nth(1)).ok_or("no move follows 'bestmove'")?.to_owned())
    }
}

fn check_line(game: &mut Game, line: &str) -> Outcome<()> {
    for mv in line.split(' ') {
        if game.ending().is_some() {
            return Err("it runs past the end of the game".into());
        }
        game.play(mv)?;
    }
    for _ in line.split(' ') {
        game.undo();
    }
    Ok(())
}

/// Plays one game, whose first moves are drawn by lot, and leaves its `moves` behind even if it fails.
fn play(engine: &mut Engine, variant: &str, seed: u64, moves: &mut Vec<String>) -> Outcome<()> {
    // A first search starts the engine's threads and builds the game's tables, off the clock.
    let new_game = format!("setoption name UCI_Variant value {variant}\nucinewgame\nposition startpos\ngo depth 1");
    engine.ask(&new_game, "bestmove")?;
    let (mut game, mut clocks, mut rng) = (Game::new(variant)?, [CLOCK; 2], ChaCha8Rng::seed_from_u64(seed));
    let opening = rng.random_range(0..=MOST_OPENING_PLIES);
    let (uses_fen, mut start, mut skipped) = (rng.random_bool(0.5), "startpos".to_owned(), 0);
    while game.ending().is_none() && moves.len() < MOST_PLIES {
        if uses_fen && moves.len() == opening {
            (start, skipped) = (format!("fen {}", game.fen()), opening);
            game = Game::from_fen(variant, &game.fen())?;
        }
        let mv = if moves.len() < opening {
            game.legal_moves().choose(&mut rng).ok_or("the game goes on without a move")?.clone()
        } else {
            let started = Instant::now();
            let mv = engine.think(&mut game, &start, &moves[skipped..], clocks)?;
            let clock = &mut clocks[(moves.len() - skipped) % 2];
            *clock = CLOCK.min(clock.checked_sub(started.elapsed()).ok_or("a loss on time")? + INCREMENT);
            mv
        };
        game.play(&mv)?;
        moves.push(mv);
    }
    Ok(())
}

fn soak() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (program, last, skipped, names): (_, usize, usize, &[String]) = match &arguments[..] {
        [program, games] => (program, games.parse()?, 0, &[]),
        [program, games, skipped, names @ ..] => (program, games.parse()?, skipped.parse()?, names),
        _ => return Err("usage: soak ENGINE GAMES [SKIPPED [VARIANT...]]".into()),
    };
    let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|cause| format!("cannot start {program}: {cause}"))?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("the engine has no pipes")?;
    let mut engine = Engine { input, output: BufReader::new(output).lines() };
    let all = engine.variants()?;
    let variants = if names.is_empty() { &all } else { names };
    engine.ask(
        &format!("setoption name Hash value 1\nsetoption name Move Overhead value {OVERHEAD}\nisready"),
        "readyok",
    )?;

    for (number, variant) in (1..=last).zip(variants.iter().cycle()).skip(skipped) {
        let mut moves = Vec::new();
        play(&mut engine, variant, number as u64, &mut moves)
            .map_err(|cause| format!("game {number}, {variant}: {cause}, after: {}", moves.join(" ")))?;
        println!("game {number}, {variant}: {} half-moves", moves.len());
    }
    drop(engine);
    if child.wait()?.success() { Ok(()) } else { Err("the engine failed as it ended".into()) }
}

fn main() -> ExitCode {
    soak().inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
