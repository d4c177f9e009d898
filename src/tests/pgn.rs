use std::collections::HashSet;

use khanjar_rules::notation::pgn::*;
use khanjar_rules::notation::{coordinates, fen};
use khanjar_rules::{MoveKind, Outcome, Record, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::variants::Catalogue;

fn variant(name: &str) -> Variant {
    Catalogue::shipped().find(name).unwrap()
}

/// The moves of each game in coordinates, or its fault.
fn lines(text: &str) -> Vec<String> {
    let line = |entry: PgnEntry| {
        let game = variant(entry.variant().unwrap_or("chess"));
        Ok(coordinates::format_line(game.description(), entry.replay(&game)?.moves()))
    };
    read(text).map(|entry| entry.and_then(line).unwrap_or_else(|error| error.to_string())).collect()
}

#[test]
fn a_game_is_written_in_export_format() {
    let start = fen::parse(&variant("chess"), "7k/r7/8/8/8/8/1r6/7K b - - 0 40").unwrap();
    let record = coordinates::replay(start, "h8g8 h1g1 a7a1").unwrap();
    let mut game = PgnGame::new(&record, "2026.01.31");
    game.tags.set("Date", "2024.01.02");
    game.comment(3, "checkmate");
    assert_eq!(
        game.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"2024.01.02\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n\
         [Result \"0-1\"]\n[Variant \"chess\"]\n[SetUp \"1\"]\n[FEN \"7k/r7/8/8/8/8/1r6/7K b - - 0 40\"]\n\n\
         40... Kg8 41. Kg1 Ra1# {checkmate} 0-1\n\n"
    );
}

#[test]
fn names_and_comments_stay_text() {
    let record = coordinates::replay(fen::start_position(&variant("chess")).unwrap(), "e2e4").unwrap();
    let mut game = PgnGame::new(&record, "2026.01.31");
    game.tags.set("White", "C:\\a \"b\"]\n[Result \"1-0\\");
    game.comment(1, "} e5 1-0\n[Event \"x\"] {");
    let text = game.to_string();
    assert_eq!(lines(&text), ["e2e4"]);
    let entry = read(&text).next().unwrap().unwrap();
    assert_eq!((entry.tags.get("White"), entry.result()), (Some("C:\\a \"b\"] [Result \"1-0\\"), "*"));
}

#[test]
fn random_games_of_every_variant_are_replayed() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for variant in Catalogue::shipped().variants() {
        let mut record = Record::new(fen::start_position(variant).unwrap());
        while record.outcome().is_none() && record.moves().len() < 300 {
            record.push(*record.position().legal_moves().choose(&mut random).unwrap());
        }
        let text = PgnGame::new(&record, "2026.01.31").to_string();
        let entry = read(&text).next().unwrap().unwrap();
        assert_eq!(entry.variant(), Some(variant.name()));
        assert_eq!(entry.replay(variant).unwrap().moves(), record.moves());
        assert!(text.lines().all(|line| line.len() < 80));
    }
}

/// XBoard 4.9.1 saved these games, each of which ended by the rules.
#[test]
fn xboards_files_are_replayed() {
    let mut kinds = HashSet::new();
    for entry in read(include_str!("../../tests/data/xboard.pgn")).map(Result::unwrap) {
        let record = entry.replay(&variant(entry.variant().unwrap())).unwrap();
        assert_eq!(record.outcome().map(Outcome::result), Some(entry.result()), "line {}", entry.line);
        kinds.extend(record.moves().iter().map(|mv| mv.kind()));
    }
    for kind in [
        MoveKind::CASTLING,
        khanjar_rules::games::maetakai::COMMAND,
        khanjar_rules::games::maetakai::SHOT,
        khanjar_rules::games::maetakai::STRIKE,
        khanjar_rules::games::maetakai::WOUND,
    ] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn xboards_letters_and_ranks_are_understood_without_its_signature() {
    let text = "[Variant \"jetan\"] [FEN \"+q8c/10/10/10/10/10/10/10/10/8CQ w - - 0 1\"] 1. Qa1 +Qb8 *";
    assert_eq!(lines(text), ["j1a2 a10b9"]);
}

#[test]
fn import_format_is_read() {
    let text = "My games\n%escape\n[White \"A \"B\" C\"] [Variant \"Standard\"]\n1.e4! $1 {a (\n} e5 ; rest {\n\
                (1... c5 (1... e6 1-0) 2.d4) 2 Nf3 ?! 2...Nc6 ½-½\n\n1. d4 *\n[Event \"cut\"]\n1. c4";
    assert_eq!(lines(text), ["e2e4 e7e5 g1f3 b8c6", "d2d4", "c2c4"]);
    let first = read(text).next().unwrap().unwrap();
    assert_eq!((first.line, first.tags.get("White"), first.result()), (3, Some("A \"B\" C"), "1/2-1/2"));
}

#[test]
fn a_faulty_game_names_its_line_and_spares_the_next() {
    for (faulty, error) in [
        ("1. e4 {torn", "line 2: a comment is never closed"),
        ("1. e4 (1. d4", "line 2: the brackets round a variation do not match"),
        ("[White \"torn", "line 2: a tag must read [Name \"value\"]"),
        ("1. e4\n\nQ5 *", "line 4: 'Q5' is no move on this board: write its origin and destination, as in e2e4"),
        ("[FEN \"8/8\"] *", "line 1: invalid FEN: the FEN has 2 ranks, and the board has 8"),
    ] {
        assert_eq!(lines(&format!("[Event \"a\"]\n{faulty}\n[Event \"b\"]\n1. d4 {{x}} *")), [error, "d2d4"]);
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = ["[", "]", "\"", "\\", "{", "}", "(", ")", "\n", " ", "é", "e4", "1.", "$", "*", "A", "[Event \""];
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let chess = variant("chess");
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        assert!(read(&text).map(|entry| entry?.replay(&chess)).count() <= 12, "{text:?}");
    }
}

#[test]
fn a_check_may_be_marked_after_en_passant() {
    for capture in ["exd6 e.p.+", "exd6e.p.+", "exd6+ e.p."] {
        let text = format!("[FEN \"8/4k3/8/3pP3/8/8/8/4K3 w - d6\"]\n1. {capture} Kxd6 *");
        assert_eq!(lines(&text), ["e5d6 e7d6"], "{capture}");
    }
}

#[test]
fn a_plus_in_shogi_is_a_promotion_in_coordinates_and_in_xboards_san() {
    for (moves, last) in [
        ("c3c4 g7g6 b2h8+", "b2h8+"),
        ("c3c4 g7g6 b2h8", "b2h8"),
        ("1. c4 g6 2. Bxh8+", "b2h8+"),
        ("1. c4 g6 2. Bxh8=", "b2h8"),
        ("1. Pc4 Pg6 2. Bxh8=H", "b2h8+"),
        ("1. Pc4 Kf8 2. Bxg7+", "b2g7"),
    ] {
        let record = read(moves).next().unwrap().unwrap().replay(&variant("shogi")).unwrap();
        assert_eq!(coordinates::format(record.start().description(), record.moves()[2]), last, "{moves}");
    }
}

#[test]
fn castling_gates_on_the_kings_square_unless_another_is_named() {
    for (castling, squares) in [("O-O/H", "e1g1h"), ("O-O/He1", "e1g1h"), ("O-O/Hh1", "h1e1h")] {
        let text = format!("[FEN \"4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1\"]\n1. {castling} *");
        let record = read(&text).next().unwrap().unwrap().replay(&variant("seirawan")).unwrap();
        assert_eq!(coordinates::format(record.start().description(), record.moves()[0]), squares);
    }
}

#[test]
fn other_programs_letters_and_walls_are_read() {
    assert_eq!(lines("[Variant \"minixiangqi\"]\n[FEN \"3k3/7/7/7/7/7/N1K4 w\"]\n1. Hb3 *"), ["a1b3"]);
    let promoting = fen::parse(&variant("duck"), "4k3/P7/8/8/8/8/8/4K3 w").unwrap();
    let mv = coordinates::parse(&promoting, "a7a8q,a8b1").unwrap();
    assert_eq!(crate::presentation::xboard::format_move(&promoting, mv), "a7a8,a8b1q");
    assert_eq!(crate::presentation::xboard::parse_move(&promoting, "a7a8,a8b1q"), Ok(mv));
}

#[test]
fn a_move_after_the_end_is_refused_for_that() {
    assert!(lines("[Variant \"janggi\"]\n1. Pcb4 Pcb7 2. -- -- 3. Cb6 *")[0].contains("the game is over"));
}

#[test]
fn every_note_is_found_at_its_move() {
    let game =
        "[Event \"a\"]\n{start} 1. e4!? $14 e5 ; rest\n(1... c5 {x} (1... e6)\n\n2. Nf3) 2. Qh5 + ± N → 1-0 {end}";
    let variant = variant("janus");
    let found: Vec<_> =
        notes(variant.description(), game).iter().map(|(plies, note)| format!("{plies}{note}")).collect();
    let variation = "2(1... c5 {x} (1... e6)\n2. Nf3)";
    assert_eq!(found, ["0{start}", "1$5", "1$14", "2{rest}", variation, "3$16", "3$146", "3{→}", "3{end}"]);
}
