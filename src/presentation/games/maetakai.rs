//! Maetakai in words and in XBoard.

use khanjar_rules::games::maetakai::{COMMAND, EMPEROR, KHANJAR, LAST_RESORT, RIGHTS, SHIELD, WOUNDED};
use khanjar_rules::notation::illegal::Attempt;

use crate::presentation::guide::IllegalMove;
use crate::presentation::{Gui, GuiDesign, GuiPiece, GuiRight, Guide, Picture};

const SUMMARY: &[&str] = &[
    "Win by leaving the enemy with neither Emperor nor Heir. Or kill all its Lords, Heirs, Archers, Taliks and Janshi \
     while you keep a ruler, a Janshi and a third piece that is no shield. There is no check.",
    "Many pieces kill without landing on the victim. Such a move has two legs, to the victim and on to where the piece \
     ends: f6h6,h6f6 (or just Axh6) shoots h6 from f6.",
    "Instead of stepping, the Emperor may command any of his pieces but the Talik to go exactly three empty squares \
     along a rank or file. Enter it as that piece's move. He must then step before he commands again.",
    "The game is drawn when a side cannot move, when a position arises for the third time, and after fifty moves each \
     with no kill, wound or raising.",
];

const PIECES: [(&str, &str); 9] = [
    ("E", "steps diagonally, and kills by that step only when nothing else saves him, and never a shield"),
    (
        "T",
        "flies along a rank or file over all but Archers, and kills a Messenger or shield by landing from two or more squares away",
    ),
    ("A", "steps to any empty neighbour, or stays and shoots any enemy two squares straight or one diagonally away"),
    (
        "L",
        "goes exactly two empty squares straight, may kill a straight neighbour after that or instead, but no Janshi or shield, and becomes an Heir on a6 or k6",
    ),
    ("H", "moves and kills as a Lord, and keeps the game alive when the Emperor falls"),
    (
        "M",
        "leaps two squares diagonally to an empty square, and kills the enemy that it passes (khanjar), but no Janshi or shield",
    ),
    ("S", "steps straight or goes exactly two empty squares diagonally, and kills nothing"),
    ("W", "moves as a Shield bearer, but a Janshi can kill it"),
    (
        "J",
        "steps to any neighbour and kills by landing, but only wounds a whole Shield bearer, and then stays where it is",
    ),
];

pub fn guide() -> Guide {
    Guide {
        rights: &[("E", "may command"), ("", "may not command now")],
        danger: "is in danger: its last ruler can be killed",
        wounded: Some("W"),
        announced_moves: &[KHANJAR],
        emergency_moves: &[LAST_RESORT],
        objection,
        ..Guide::new(SUMMARY, &PIECES)
    }
}

fn objection(attempt: &Attempt) -> Option<String> {
    let victim = attempt.position.piece_at(attempt.to).map(|piece| piece.kind());
    let step = attempt.position.description().geometry.step_between(attempt.from, attempt.to);
    let is_emperors_step = attempt.piece.kind() == EMPEROR && (step.files.abs(), step.ranks.abs()) == (1, 1);
    let reason = match victim {
        Some(SHIELD | WOUNDED) if is_emperors_step => "the Emperor cannot kill a shield",
        Some(_) if is_emperors_step => {
            "the Emperor kills only as a last resort: when he is threatened, and the kill alone saves him"
        }
        _ => IllegalMove(attempt)
            .after_change(|setup| RIGHTS.clone_into(&mut setup.rights))
            .map(|_| "that is a command, and the Emperor must step before he commands again")?,
    };
    Some(reason.to_owned())
}

/// Three squares in an orthogonal line.
const COMMANDED: &str = "mH";
/// Out and back, as in a kill without moving.
const STAYING: &str = "mpabK";
const LONGEST_FLIGHT: usize = 10;

/// Maetakai in XBoard. Each piece may go wherever the rules ever let it, and the engine refuses the rest.
///
/// Nothing is a king to XBoard, as there is no check. It asks only where a move starts and ends.
pub fn gui() -> Gui {
    let subject =
        |symbol, moves: &[&str], picture| GuiPiece::new(symbol, &(moves.concat() + COMMANDED)).shown_as(picture);
    let flight: String = (0..LONGEST_FLIGHT).map(|passed| "mpaf".repeat(passed) + "W").collect();
    let pieces = vec![
        GuiPiece::new("E", "F").shown_as(Picture::Ruler),
        GuiPiece::new("T", &flight).shown_as(Picture::Hawk),
        subject("A", &["mK", STAYING], Picture::Arrowhead),
        subject("L", &["mD", STAYING], Picture::Archbishop),
        GuiPiece { alias: Some("+L"), ..subject("H", &["mD", STAYING], Picture::Coronet) },
        subject("M", &["mA"], Picture::Knight),
        subject("S", &["mWmA"], Picture::Shield),
        GuiPiece { dotted: true, ..subject("W", &["mWmA"], Picture::TurnedShield) },
        subject("J", &["K", STAYING], Picture::CrestedHelmet),
    ];
    let without_command = GuiPiece { alias: Some("F"), ..GuiPiece::new("E", "F").shown_as(Picture::Consort) };
    Gui::Defined(GuiDesign {
        rights: vec![GuiRight { letter: 'E', spent: without_command }],
        marked_moves: vec![COMMAND],
        ..GuiDesign::new(pieces)
    })
}
