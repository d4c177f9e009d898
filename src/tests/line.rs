use khanjar_rules::notation::{fen, line};

use crate::variants::Catalogue;

#[test]
fn an_exposed_king_is_refused_unless_a_move_leaves_it_in_plain_check() {
    let janus = Catalogue::shipped().find("janus").unwrap();
    let read =
        |moves| line::parse(&janus, "k9/10/K9/10/4J5/10/10/10 w - - 0 1", moves).map_err(|error| error.to_string());
    let mate = read("e4c6").unwrap();
    assert_eq!(fen::format(mate.position()), "k9/10/K1J7/10/10/10/10/10 b - - 1 1");
    assert_eq!(mate.outcome().unwrap().result(), "1-0");
    for moves in ["", "e4a8", "e4e5"] {
        assert_eq!(read(moves).unwrap_err(), "invalid FEN: the side that is not to move is in check");
    }
}

#[test]
fn kings_side_by_side_must_part() {
    let chess = Catalogue::shipped().find("chess").unwrap();
    let is_taken = |moves| line::parse(&chess, "8/8/8/4k3/4K3/8/7P/8 w - - 0 1", moves).is_ok();
    assert_eq!(["h2h3", "e4d4", "e4e3"].map(is_taken), [false, false, true]);
}
