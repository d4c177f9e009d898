//! Random pieces that Fairy-Stockfish cannot play, on boards that it cannot hold, against a slow interpreter.
//!
//! A piece is drawn as data and then spelt in Betza notation, so the interpreter shares not even a parser.

use std::collections::BTreeSet;

use khanjar::Game;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::random::{board_text, scattered};
use super::sorted_moves;

type Point = (i32, i32);
type Grid = Vec<Vec<char>>;

const ATOMS: [(char, Point); 9] = [
    ('W', (0, 1)),
    ('F', (1, 1)),
    ('D', (0, 2)),
    ('A', (2, 2)),
    ('H', (0, 3)),
    ('G', (3, 3)),
    ('N', (1, 2)),
    ('C', (1, 3)),
    ('Z', (2, 3)),
];
/// The letters of a later leg, and the eighths of a turn that they allow.
const TURNS: [(&str, &[i32]); 6] =
    [("f", &[0]), ("b", &[4]), ("s", &[2, 6]), ("fs", &[1, 7]), ("bs", &[3, 5]), ("r", &[2])];

#[derive(Clone)]
struct Leg {
    turns: (&'static str, &'static [i32]),
    modes: &'static str,
}

struct Term {
    atom: (char, Point),
    range: i32,
    legs: Vec<Leg>,
}

impl Term {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let range = *[1, 1, 2, 3, 26].choose(rng).unwrap();
        let count = *[1, 1, 2, 2, 3].choose(rng).unwrap();
        let atom = *ATOMS[..if count == 1 { 9 } else { 4 }].choose(rng).unwrap();
        let mut leg =
            |modes: &[&'static str]| Leg { turns: *TURNS.choose(rng).unwrap(), modes: modes.choose(rng).unwrap() };
        let legs = match count {
            1 if range == 1 => vec![leg(&["mc", "m", "c", "mcn"])],
            1 => vec![leg(&["mc", "m", "c", "mcp", "cp", "mcg", "mcn"])],
            2 => vec![leg(&["m", "c", "mc", "p", "mp", "my", "g"]), leg(&["mc", "m", "c", "imc"])],
            _ => vec![leg(&["m", "mp", "c"]), leg(&["m", "p", "im"]), leg(&["mc", "m"])],
        };
        Self { atom, range: if count == 3 { range.min(2) } else { range }, legs }
    }

    fn betza(&self) -> String {
        let later = self.legs[1..].iter().map(|leg| format!("a{}{}", leg.turns.0, leg.modes));
        format!("{}{}{}{}", self.legs[0].modes, later.collect::<String>(), self.atom.0, self.range % 26)
    }
}

/// A move under way.
#[derive(Clone, Copy)]
struct Trip {
    from: Point,
    at: Point,
    step: Point,
    range: i32,
    last_length: i32,
    victim: Option<Point>,
}

/// Origin, victim on the way, destination.
type Move = (Point, Option<Point>, Point);

fn cell(grid: &Grid, (file, rank): Point) -> Option<char> {
    grid.get(usize::try_from(rank).ok()?)?.get(usize::try_from(file).ok()?).copied()
}

fn turned(step: Point, eighths: i32) -> Point {
    let length = step.0.abs().max(step.1.abs());
    (0..eighths).fold(step, |(x, y), _| ((x + y).signum() * length, (y - x).signum() * length))
}

fn is_lame_step_free(seen: impl Fn(Point) -> Option<char>, mut at: Point, to: Point) -> bool {
    loop {
        let (x, y) = (to.0 - at.0, to.1 - at.1);
        at = (at.0 + x.signum() * i32::from(x.abs() >= y.abs()), at.1 + y.signum() * i32::from(y.abs() >= x.abs()));
        if at == to || seen(at) != Some('.') {
            return at == to;
        }
    }
}

fn travel(grid: &Grid, legs: &[Leg], trip: Trip, found: &mut BTreeSet<Move>) {
    let is_white = cell(grid, trip.from).unwrap().is_ascii_uppercase();
    let seen = |at: Point| if at == trip.from || Some(at) == trip.victim { Some('.') } else { cell(grid, at) };
    let has = |mode: char| legs[0].modes.contains(mode);
    let along = |count: i32| (trip.at.0 + count * trip.step.0, trip.at.1 + count * trip.step.1);
    for length in if has('i') { trip.last_length..=trip.last_length } else { 1..=trip.range } {
        let Some(content) = seen(along(length)) else { break };
        let passed: Vec<_> = (1..length).filter(|&count| seen(along(count)) != Some('.')).collect();
        let is_open = match (legs.len(), has('p'), has('g')) {
            (1, true, _) => passed.len() == 1,
            (1, _, true) => passed == [length - 1],
            _ => passed.is_empty(),
        };
        if !is_open || (has('n') && !(0..length).all(|count| is_lame_step_free(seen, along(count), along(count + 1)))) {
            continue;
        }
        let (at, is_enemy) = (along(length), content.is_ascii_alphabetic() && content.is_ascii_uppercase() != is_white);
        let Some(next) = legs.get(1) else {
            if (content == '.' && has('m')) || (is_enemy && has('c')) {
                found.insert((trip.from, trip.victim.filter(|&victim| victim != at), at));
            }
            continue;
        };
        let range = if has('y') || has('g') { [1, 26][usize::from(trip.range == 1)] } else { trip.range };
        let last_length = if trip.range > 1 || has('i') { length } else { trip.last_length };
        for &eighths in next.turns.1 {
            let onward = Trip { at, step: turned(trip.step, eighths), range, last_length, ..trip };
            if if content == '.' { has('m') } else { has('p') || has('g') } {
                travel(grid, &legs[1..], onward, found);
            }
            if is_enemy && has('c') {
                travel(grid, &legs[1..], Trip { victim: Some(at), ..onward }, found);
            }
        }
    }
}

struct Interpreter(Vec<(char, Vec<Term>)>);

impl Interpreter {
    fn every_move(&self, grid: &Grid, white: bool) -> BTreeSet<Move> {
        let mut found = BTreeSet::new();
        for from in (0..grid.len() as i32).flat_map(|rank| (0..grid[0].len() as i32).map(move |file| (file, rank))) {
            let own = |letter: char| Some(if white { letter.to_ascii_uppercase() } else { letter }) == cell(grid, from);
            for term in self.0.iter().filter(|(letter, _)| own(*letter)).flat_map(|(_, terms)| terms) {
                let (a, b) = term.atom.1;
                for step in BTreeSet::from([(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]) {
                    let trip = Trip { from, at: from, step, range: term.range, last_length: 1, victim: None };
                    travel(grid, &term.legs, trip, &mut found);
                }
            }
        }
        found
    }

    fn legal_moves(&self, grid: &Grid, white: bool) -> Vec<Move> {
        let is_legal = |&mv: &Move| {
            let after = made(grid, mv);
            let is_king = |at: Point| cell(&after, at) == Some(if white { 'K' } else { 'k' });
            !self.every_move(&after, !white).iter().any(|&(_, victim, to)| is_king(to) || victim.is_some_and(is_king))
        };
        self.every_move(grid, white).into_iter().filter(is_legal).collect()
    }
}

fn made(grid: &Grid, (from, victim, to): Move) -> Grid {
    let mut after = grid.clone();
    for (file, rank) in victim.into_iter().chain([from]) {
        after[rank as usize][file as usize] = '.';
    }
    after[to.1 as usize][to.0 as usize] = cell(grid, from).unwrap();
    after
}

fn text((from, victim, to): Move) -> String {
    let name = |(file, rank): Point| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
    format!("{}{}{}", name(from), victim.map_or_else(String::new, |at| format!("{0},{0}", name(at))), name(to))
}

fn random_game(rng: &mut ChaCha8Rng) -> (Interpreter, Grid, String) {
    let side = *[7, 8, 11, 16, 26].choose(rng).unwrap();
    let (files, ranks) = (side - rng.random_range(0..3), side - rng.random_range(0..3));
    let mut pieces: Vec<_> = ['a', 'b', 'c'].map(|letter| (letter, vec![Term::random(rng), Term::random(rng)])).into();
    let mut ini = format!("[random]\nmaxFile = {files}\nmaxRank = {ranks}\nking = k\n");
    for (number, (letter, terms)) in pieces.iter().enumerate() {
        ini += &format!("customPiece{} = {letter}:{}\n", number + 1, terms.iter().map(Term::betza).collect::<String>());
    }
    let step = |atom| Term { atom, range: 1, legs: vec![Leg { turns: TURNS[0], modes: "mc" }] };
    pieces.push(('k', vec![step(ATOMS[0]), step(ATOMS[1])]));
    let grid = scattered(rng, files, ranks, &['a', 'b', 'c', 'a', 'b', 'c', '*'], 14.0 / (files * ranks) as f64);
    ini += &format!("startFen = {} w", board_text(&grid));
    (Interpreter(pieces), grid, ini)
}

#[test]
fn random_pieces_move_check_and_pin_as_the_interpreter_says() {
    let (mut compared, mut restrained) = (0, 0);
    for seed in 0..120 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (interpreter, mut grid, ini) = random_game(&mut rng);
        let mut game = match Game::from_ini(&ini, "random") {
            Err(error) if error.to_string().contains("is in check") => continue,
            loaded => loaded.unwrap(),
        };
        for white in [true, false].into_iter().cycle().take(12) {
            let legal = interpreter.legal_moves(&grid, white);
            let mut expected: Vec<_> = legal.iter().copied().map(text).collect();
            expected.sort();
            assert_eq!(sorted_moves(&game), expected, "seed {seed}, {}\n{ini}", game.fen());
            compared += 1;
            restrained += usize::from(legal.len() < interpreter.every_move(&grid, white).len());
            // Two passes would end the game.
            let changes: Vec<_> =
                legal.into_iter().filter(|&(from, victim, to)| from != to || victim.is_some()).collect();
            let Some(&mv) = changes.choose(&mut rng) else { break };
            game.play(&text(mv)).unwrap();
            grid = made(&grid, mv);
        }
    }
    assert!(compared > 800 && restrained > 300, "{compared} positions, {restrained} with an illegal move");
}
