//! Whole games of each kind, followed move by move with the library.

use std::io::{BufRead, BufReader, Write};

use khanjar::Game;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::{assert_shows, command, transcript};

const GAMES: [&str; 11] = [
    "chess",
    "janus",
    "jchess",
    "sissastyle",
    "jetan",
    "maetakai",
    "shouse",
    "minishogi",
    "kyotoshogi",
    "duck",
    "flipello",
];

/// The coordinates in a line such as `White plays Nf3 (g1f3).` or `White plays P@e4+: drop.`
fn announced_move(line: &str) -> Option<&str> {
    let said = line.split_once(" plays ")?.1;
    let drop = said.strip_suffix(": drop.").map(|drop| drop.trim_end_matches(['+', '#']));
    drop.or_else(|| Some(said.split_once('(')?.1.split_once(')')?.0))
}

fn verdict(game: &Game) -> String {
    let ending = game.ending().expect("the game has ended");
    format!("{} ({}).", ending.reason(), ending.result())
}

/// The flags for a game in which the south starts.
fn flags<'a>(name: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let first: &[&str] = if name == "jetan" { &["--first", "south"] } else { &[] };
    [&["--variant", name, "--seed", "1", "--time", "60"], first, more].concat()
}

#[test]
fn a_person_plays_the_engine_to_the_end_of_every_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for name in GAMES {
        let mut child = command(&flags(name, &["--side", "north", "--level", "3"])).spawn().unwrap();
        let (mut input, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let (mut game, mut persons_turn) = (Game::new(name).unwrap(), false);
        while game.ending().is_none() {
            let chosen = persons_turn.then(|| game.legal_moves().choose(&mut rng).unwrap().clone());
            if let Some(chosen) = &chosen {
                writeln!(input, "{chosen}").unwrap();
            }
            let mut fresh =
                lines.by_ref().map(Result::unwrap).inspect(|line| assert!(!line.contains("' is"), "{line}"));
            let made = fresh.find_map(|line| announced_move(&line).map(str::to_owned)).unwrap();
            assert!(chosen.is_none_or(|chosen| chosen == made));
            game.play(&made).unwrap();
            persons_turn = !persons_turn;
        }
        drop(input);
        assert_shows(&lines.map(Result::unwrap).collect::<Vec<_>>().join(" "), &[&verdict(&game), "Game over>"]);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_engine_plays_itself_and_the_saved_game_loads_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my games.pgn");
    for name in GAMES {
        let watched =
            transcript(&flags(name, &["--side", "none", "--level", "1"]), &format!("save {}", file.display()));
        let mut game = Game::new(name).unwrap();
        watched.lines().filter_map(announced_move).for_each(|text| game.play(text).unwrap());
        assert_shows(&watched, &[&verdict(&game), "Saved"]);

        let last_picture = watched.rsplit_once(" plays ").unwrap().1.split_once('\n').unwrap().1;
        let loaded = transcript(&["--side", "both"], &format!("load {}", file.display()));
        assert_shows(&loaded, &["Loaded", last_picture.split_once("Game over>").unwrap().0]);
    }
    assert_eq!(std::fs::read_to_string(file).unwrap().matches("[Event ").count(), GAMES.len());
}
