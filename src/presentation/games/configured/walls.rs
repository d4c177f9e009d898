//! Walls, and the moves that place them.

use khanjar_rules::Description;
use khanjar_rules::games::configured::{Ruleset, Walling};
use khanjar_rules::notation::diagram::WALL;

use super::words::{say, squares_of_sides};

pub fn explain(game: &Description, rules: &Ruleset) -> Vec<Option<String>> {
    let config = &rules.config.walls;
    let mut sentences =
        vec![game.has_walls.then(|| format!("A wall ({WALL}) blocks its square, and cannot be captured."))];
    if let Some(rule) = config.rule {
        let place = match rule {
            Walling::Arrow => "on a square that the piece could move on to",
            Walling::Duck => "on another empty square, and takes the last one away",
            Walling::Edge => "on an empty square at the edge, or beside a wall on its rank or file",
            Walling::Past => "on the square that the piece has left",
            Walling::Static => "on any empty square",
        };
        let who = if config.in_place_of_move { "A side that does not move instead" } else { "Each move also" };
        sentences.extend([
            Some(format!("{who} puts a wall {place}.")),
            squares_of_sides(game, &config.regions).map(|squares| format!("Walls may go on {squares}.")),
            say(config.in_place_of_move, "That is written as in --,b3."),
            say(!config.in_place_of_move && rule != Walling::Past, "Its square follows the move: a1a2,b3."),
        ]);
    }
    sentences
}
