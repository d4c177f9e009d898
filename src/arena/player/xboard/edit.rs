//! Setting up a position with `edit`, for an engine without `setboard`. It tells where the pieces are, and no more.

use khanjar_rules::board::Color;
use khanjar_rules::notation::fen;
use khanjar_rules::{Position, Setup};

use crate::presentation::{Gui, xboard as dialect};

/// Whether the position is what an engine infers from its pieces: every right of the start that the board still
/// allows, no en passant capture, no check given, and the hands of the start. Of the move counter it learns nothing, which changes no move.
pub fn can_express(position: &Position) -> bool {
    let Ok(start) = fen::start_position(position.variant()).map(|start| start.setup()) else { return false };
    let setup = position.setup();
    let inferred = Setup {
        rights: start.rights,
        checks_left: start.checks_left,
        hands: start.hands,
        promoted: Vec::new(),
        en_passant: None,
        more_en_passant: Vec::new(),
        ..setup.clone()
    };
    position.variant().position(&inferred).is_ok_and(|inferred| inferred.setup() == setup)
}

/// The commands that lead from a new game to `position`. `user_move` makes a command of a move.
pub fn commands(position: &Position, user_move: impl Fn(&str) -> String) -> Vec<String> {
    let (mut commands, knows_start) = (Vec::new(), protocol_defines_start(position));
    if knows_start && fen::is_start(position) {
        return commands;
    }
    // Editing keeps the side to move, which only a move can change.
    if let Some((start, text)) = first_move_of_white(position).filter(|_| position.side() == Color::Black) {
        if !knows_start {
            commands.extend(place_pieces(&start));
        }
        commands.push(user_move(&text));
    }
    commands.extend(place_pieces(position));
    commands
}

/// Whether the game is one of XBoard's own, with the same start. Editing that would only do harm, as an engine may
/// have other letters: Fairy-Max knows the Janus as `A`.
fn protocol_defines_start(position: &Position) -> bool {
    let name = position.variant().name();
    matches!(Gui::of(position.description()), &Gui::Known(known) if known == name || name == "chess")
}

/// The start of the game with White to move, and any move there.
fn first_move_of_white(position: &Position) -> Option<(Position, String)> {
    let variant = position.variant();
    let start = variant.position(&Setup { side: Color::White, ..fen::start_position(variant).ok()?.setup() }).ok()?;
    let text = dialect::format_move(&start, *start.legal_moves().first()?);
    Some((start, text))
}

fn place_pieces(position: &Position) -> Vec<String> {
    let (game, pieces) = (position.description(), position.setup().pieces);
    let mut commands = vec!["edit".to_owned(), "#".to_owned()];
    for (color, end) in [(Color::White, "c"), (Color::Black, ".")] {
        for &(square, piece) in pieces.iter().filter(|(_, piece)| piece.color() == color) {
            commands
                .push(dialect::spelling(game, piece.kind()).to_owned() + &dialect::square_name(&game.geometry, square));
        }
        commands.push(end.to_owned());
    }
    commands
}
