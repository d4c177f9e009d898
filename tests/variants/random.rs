//! Seeded random boards and games.

use khanjar::Game;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// A FEN's first field for a grid whose first row is the first rank, with `.` for an empty square.
pub fn board_text(grid: &[Vec<char>]) -> String {
    let rank_text = |rank: &Vec<char>| {
        let runs = rank.chunk_by(|a, b| (*a, *b) == ('.', '.'));
        runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].to_string() }).collect::<String>()
    };
    grid.iter().rev().map(rank_text).collect::<Vec<_>>().join("/")
}

/// Two kings, and some of `letters` for each side on a share of the squares.
pub fn scattered(rng: &mut ChaCha8Rng, files: usize, ranks: usize, letters: &[char], share: f64) -> Vec<Vec<char>> {
    let cell = |rng: &mut ChaCha8Rng| match *letters.choose(rng).unwrap() {
        _ if !rng.random_bool(share) => '.',
        letter if rng.random() => letter.to_ascii_uppercase(),
        letter => letter,
    };
    let mut grid: Vec<Vec<char>> = (0..ranks).map(|_| (0..files).map(|_| cell(rng)).collect()).collect();
    grid[0][rng.random_range(0..files)] = 'K';
    grid[ranks - 1][rng.random_range(0..files)] = 'k';
    grid
}

/// Plays at random until the game ends or `most` half-moves have been made, and returns them.
pub fn play_out(game: &mut Game, rng: &mut ChaCha8Rng, most: usize) -> Vec<String> {
    let mut line: Vec<String> = Vec::new();
    // Some games go back and forth, so that positions repeat.
    let inertia = *[0.0, 0.0, 0.5].choose(rng).unwrap();
    while game.ending().is_none() && line.len() < most {
        let moves = super::sorted_moves(game);
        let earlier = line.len().checked_sub(2).map(|ply| &line[ply]);
        let back = earlier.filter(|mv| mv.len() == 4).map(|mv| format!("{}{}", &mv[2..], &mv[..2]));
        let back = back.filter(|back| moves.contains(back) && rng.random_bool(inertia));
        line.push(back.unwrap_or_else(|| moves.choose(rng).unwrap().clone()));
        game.play(&line[line.len() - 1]).unwrap();
    }
    line
}
