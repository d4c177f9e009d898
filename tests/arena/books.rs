//! Opening books as other programs and people write them.

use crate::matches::move_texts;
use crate::{KHANJAR, TestDir, assert_has, report_and_warnings};

/// The folder and the warnings of a match of `pairs` that ends each game as soon as its opening is played.
fn play_book(book: &str, pairs: usize, flags: &str) -> (TestDir, String) {
    let dir = TestDir::new();
    dir.write("book", book);
    let arguments = format!("--book book --games {} --depth 1 --max-moves 1 --pgn games.pgn {flags}", 2 * pairs);
    let [_, warnings] = report_and_warnings(&mut dir.engine_match([KHANJAR; 2], &arguments));
    (dir, warnings)
}

/// The move texts of the first game of each pair, in alphabetical order, and the warnings.
fn openings(book: &str, pairs: usize, flags: &str) -> (Vec<String>, String) {
    let (dir, warnings) = play_book(book, pairs, flags);
    let texts = move_texts(&dir, "games.pgn").into_iter().step_by(2);
    let mut openings: Vec<_> = texts.map(|text| text.replace(" 1/2-1/2", "")).collect();
    openings.sort();
    (openings, warnings)
}

#[test]
fn annotations_and_figurines_are_read() {
    let book = "1. e4 e5*\n\
                1. d4 += d5=+ 2. c4 +/- e6± 3. Nc3 -+ Nf6+- ∞ = *\n\
                1. e4 a6 2. e5 d5 3. exd6ep c×d6 *\n\
                1. e4 h6 2. e5 f5 3. exf6 ep ♟︎h5 *\n\
                1. ♘f3 ♞c6‼ 2. ♙g3 g6 3. ♗g2 ♝g7 4. O–O *";
    let expected = [
        "1. d4 d5 2. c4 e6 3. Nc3 Nf6",
        "1. e4 a6 2. e5 d5 3. exd6 cxd6",
        "1. e4 e5",
        "1. e4 h6 2. e5 f5 3. exf6 h5",
        "1. Nf3 Nc6 2. g3 g6 3. Bg2 Bg7 4. O-O",
    ];
    let mut expected = expected.map(String::from).to_vec();
    expected.sort();
    assert_eq!(openings(book, 5, ""), (expected, String::new()));
}

#[test]
fn each_first_move_begins_an_opening() {
    let book = "My openings\n1. e4 e5\n1.d4 {closed} 1. ... d5 (1. c4 c5)\n1 c4 1... c5\n[Event \"x\"]\n1. b3 b6";
    assert_eq!(openings(book, 4, "").0, ["1. b3 b6", "1. c4 c5", "1. d4 d5", "1. e4 e5"]);
}

#[test]
fn the_rest_of_a_game_decides_where_programs_castle_differently() {
    let book = include_str!("../data/embassy.pgn");
    let (found, warnings) = openings(book, 1, "--variant embassy");
    assert_eq!(found, ["1. Kh1 a6"]);
    assert_has(&warnings, "book: line 7: programs disagree on the side of O-O in embassy");
    assert_has(&warnings, "it is taken as Kh1");

    for (variant, rest, expected) in [
        ("embassy", "Ki1", "1. Kh1 a6"),
        ("embassy", "Ka1", "1. Kb1 a6"),
        ("janus", "Ka1", "1. Kb1 a6"),
        ("janus", "Kj1", "1. Ki1 a6"),
    ] {
        let book = book.replace("a6 *", &format!("a6 2. {rest} *")).replace("embassy", variant);
        let found = openings(&book, 1, &format!("--variant {variant} --plies 2"));
        assert_eq!(found, (vec![expected.to_owned()], String::new()), "{variant} {rest}");
    }
    assert_eq!(openings(&book.replace("embassy", "janus"), 1, "--variant janus").0, ["1. Kb1 a6"]);
}

#[test]
fn the_counters_of_epd_are_used() {
    let board = "4k3/8/8/8/8/8/8/R3K3";
    for (fields, expected) in [
        ("w - - hmvc 98; fmvn 80;", "w - - 98 80"),
        ("b - - bm Kd7; fmvn 7;", "b - - 0 7"),
        ("w - - 3 9; hmvc 5", "w - - 5 9"),
        ("w; hmvc 5", "w - - 5 1"),
    ] {
        let (dir, _) = play_book(&format!("{board} {fields}"), 1, "");
        assert_eq!(dir.tags("games.pgn", "FEN")[0], format!("{board} {expected}"));
    }
    let (dir, _) = play_book(&format!("{board} w - - 2+3 hmvc 4; fmvn 6;"), 1, "--variant 3check");
    assert_eq!(dir.tags("games.pgn", "FEN")[0], format!("{board} w - - 2+3 4 6"));
}

#[test]
fn an_opening_of_no_known_variant_is_left_out_with_a_warning() {
    let (found, warnings) = openings("[Variant \"chss\"]\n1. d4 d5 *\n[Variant \"Standard\"]\n1. e4 e5 *", 1, "");
    assert_eq!(found, ["1. e4 e5"]);
    assert_has(&warnings, "line 1: the opening is left out, as there is no variant 'chss'");
}

#[test]
fn a_move_of_black_after_a_comment_has_its_number() {
    let (dir, _) = play_book("1. e4 *", 1, "");
    assert_has(&dir.read("games.pgn"), "1. e4 {book} 1... ");
}
