//! Jetan in words, and in black and orange.

use khanjar_rules::games::jetan::{ESCAPE, PRINCESS};
use khanjar_rules::notation::illegal::Attempt;

use crate::presentation::guide::IllegalMove;
use crate::presentation::{Gui, GuiDesign, GuiPiece, GuiRight, Guide, Palette, Picture};

const SUMMARY: &[&str] = &[
    "Win by taking the enemy Princess with any piece, or the enemy Chief with your own Chief. If any other piece takes \
     a Chief, the game is drawn. There is no check: any piece may be left to be taken.",
    "A piece makes exactly its number of steps. It may turn between them, but visits no square twice. Unless it jumps, \
     the squares on its way must be empty. It captures by landing.",
    "Once a game the Princess may escape to any empty square that no enemy threatens. A move within her three steps \
     never spends the escape.",
    "With three pieces or fewer a side, of equal value in feathers, the game is drawn five moves each after the last \
     capture. It is also drawn when a side cannot move, when a position arises for the third time, and after fifty \
     moves each with no capture.",
];

const PIECES: [(&str, &str); 8] = [
    ("P", "makes one step forward, diagonally forward or sideways"),
    ("W", "makes exactly two steps along ranks and files"),
    ("A", "makes exactly two diagonal steps"),
    ("T", "makes one straight and one diagonal step, in either order"),
    ("D", "makes exactly three steps along ranks and files"),
    ("F", "makes exactly three diagonal steps, and jumps"),
    ("C", "makes exactly three steps in any directions"),
    ("Q", "makes three steps in any directions and jumps, but never captures or moves to a threatened square"),
];

pub fn guide() -> Guide {
    Guide {
        rights: &[("Q", "has the escape"), ("", "has no escape left")],
        danger: "is in danger: its Princess can be taken",
        palette: Palette { squares: [237, 130], pieces: [(Palette::BLACK, Palette::WHITE), (214, Palette::BLACK)] },
        objection,
        ..Guide::new(SUMMARY, &PIECES)
    }
}

fn objection(attempt: &Attempt) -> Option<String> {
    if attempt.piece.kind() != PRINCESS {
        return None;
    }
    let reason = if attempt.via.is_some() || attempt.position.piece_at(attempt.to).is_some() {
        "the Princess never captures"
    } else if IllegalMove(attempt).on_bare_board().is_some() {
        "the Princess may not move to a threatened square"
    } else {
        "the Princess has spent her escape, and goes three steps at most"
    };
    Some(reason.to_owned())
}

/// Every square within three steps.
const THREE_STEPS: &str = "KNADHGCZ";
const WIDEST_ESCAPE: usize = 9;

/// Jetan in XBoard. Each piece leaps to wherever its paths may end, and the engine refuses the rest.
///
/// Nothing is a king to XBoard, as there is no check, and nothing a pawn, as the Panthan never promotes.
pub fn gui() -> Gui {
    let princess = GuiPiece::new("Q", &anywhere()).shown_as(Picture::Queen);
    let without_escape = GuiPiece { alias: Some("+Q"), ..GuiPiece::new("Q", THREE_STEPS).shown_as(Picture::Coronet) };
    let pieces = vec![
        GuiPiece::new("P", "fFfsW").shown_as(Picture::Sword),
        GuiPiece::new("W", "DF").shown_as(Picture::CrestedHelmet),
        GuiPiece::new("A", "AD").shown_as(Picture::Helmet),
        GuiPiece::new("T", "NW").shown_as(Picture::Knight),
        GuiPiece::new("D", "HNW").shown_as(Picture::HornedHelmet),
        GuiPiece::new("F", "GCF").shown_as(Picture::Hawk),
        GuiPiece::new("C", THREE_STEPS).shown_as(Picture::Ruler),
        princess,
    ];
    Gui::Defined(GuiDesign {
        rights: vec![GuiRight { letter: 'Q', spent: without_escape }],
        marked_moves: vec![ESCAPE],
        ..GuiDesign::new(pieces)
    })
}

/// A move to any square, as flights of up to nine steps.
///
/// A flight may turn by 45 degrees only after 1, 3 and 7 steps. Stretches of 1, 2, 4 and 2 can make any number of
/// its steps diagonal, and XBoard has some hundred paths to try where a turn at every step would give it 50,000.
fn anywhere() -> String {
    let leg = |steps_made: usize| if (steps_made + 1).is_power_of_two() { "mpafsf" } else { "mpaf" };
    (1..=WIDEST_ESCAPE).map(|steps| (1..steps).map(leg).collect::<String>() + "K").collect()
}
