//! `khanjar analyse`.

use std::process::Command;

use crate::{KHANJAR, TestDir, assert_has, error, json, report};

const GAMES: &str = r#"[Event "Club \"night\""]
[White "Ann"]
[Black "Bob"]
[Mood "fine"]

{Intro} 1. e4 e5 2. Qh5!? {early} Nc6 (2... g6 ; loses a pawn
3. Qxe5+ (3. Qf3)) 3. Bc4 $14 Nf6 4. Qxf7# 1-0

[White "Bob"]
[Black "Ann"]
[Variant "Crazyhouse"]

1. e4 d5 2. exd5 Qxd5 3. Nc3 Bg4?! {oops} *
"#;

fn analyse(dir: &TestDir, arguments: &str) -> Command {
    dir.khanjar(&format!("analyse --nodes 3000 {arguments}"))
}

fn with_games() -> TestDir {
    let dir = TestDir::new();
    dir.write("games.pgn", GAMES);
    dir
}

#[test]
fn a_blunder_is_marked_and_all_that_was_there_stays() {
    let dir = with_games();
    let figures = json(&mut analyse(&dir, "games.pgn --out out.pgn"));
    let [ann, bob] = [0, 1].map(|index| &figures["players"][index]);
    assert!(ann["name"] == "Ann" && ann["games"] == 2 && ann["moves"] == 7 && ann["blunders"] == 1, "{ann}");
    assert!(bob["blunders"] == 1 && bob["average_centipawn_loss"].as_f64().unwrap() > 100.0, "{bob}");

    let text = dir.read("out.pgn").replace('\n', " ");
    for part in [
        r#"[Event "Club \"night\""]"#,
        r#"[Mood "fine"]"#,
        "{Intro} 1. e4 {[%eval ",
        "2. Qh5 $5 {[%eval ",
        "{early}",
        "(2... g6 ; loses a pawn 3. Qxe5+ (3. Qf3))",
        "3. Bc4 $14",
        "3... Nf6 $4 {[%eval #1]} {Blunder. ",
        "4. Qxf7# 1-0",
        "3... Bg4 $6 {[%eval ",
        "{oops} (3... Q",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn a_second_analysis_takes_the_place_of_the_first() {
    let dir = TestDir::new();
    dir.write("games.pgn", &GAMES.replace("{early}", "{[%eval 9.99]} {early}"));
    report(&mut analyse(&dir, "games.pgn --out once.pgn"));
    report(&mut analyse(&dir, "once.pgn --out twice.pgn"));
    assert_has(&dir.read("twice.pgn"), "9.99]");
    assert_eq!(dir.read("twice.pgn"), dir.read("once.pgn"));
}

#[test]
fn a_file_that_is_cut_anywhere_is_resumed_to_the_same_bytes() {
    let dir = with_games();
    dir.write("games.pgn", &format!("1. e4 Ke3 *\n\n{GAMES}"));
    let run = |flags| analyse(&dir, &format!("games.pgn --threads 1 {flags}")).output().unwrap();
    let (first, whole) = (run("--out whole.pgn"), dir.read("whole.pgn"));
    assert!(whole.starts_with("1. e4 Ke3 *\n\n[Event") && !first.status.success());
    assert_has(&String::from_utf8_lossy(&first.stderr), "1 of 3 games could not be analysed");
    for length in (0..whole.len()).step_by(97).chain([whole.len() - 1, whole.len()]) {
        dir.write("part.pgn", &whole[..length]);
        assert_eq!((run("--out part.pgn --resume"), dir.read("part.pgn")), (first.clone(), whole.clone()), "{length}");
    }
}

#[test]
fn no_other_file_is_written_over() {
    let dir = with_games();
    report(&mut analyse(&dir, "games.pgn --out out.pgn"));
    let analysed = dir.read("out.pgn");
    for (arguments, cause) in [
        ("games.pgn --out games.pgn", "not empty"),
        ("games.pgn --out games.pgn --resume", "something other"),
        ("games.pgn --out out.pgn --resume --depth 1", "something other"),
    ] {
        assert_has(&error(&mut dir.khanjar(&format!("analyse {arguments}"))), cause);
    }
    assert!(dir.read("games.pgn") == GAMES && dir.read("out.pgn") == analysed);
}

#[test]
fn the_games_of_every_kind_of_variant_can_be_analysed_twice() {
    let dir = TestDir::new();
    let play = |variant| {
        let flags = format!("--variant {variant} --games 1 --nodes 1 --max-moves 10 --option Hash=1 --pgn {variant}");
        report(&mut dir.engine_match([KHANJAR; 2], &flags));
        dir.read(variant)
    };
    dir.write("games.pgn", &["jetan", "maetakai", "shogi", "xiangqi", "duck", "seirawan", "ataxx"].map(play).concat());
    for files in ["games.pgn --out once.pgn", "once.pgn --out twice.pgn"] {
        assert_eq!(json(&mut dir.khanjar(&format!("analyse --nodes 50 {files}")))["games"], 7);
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_reads_the_result() {
    let dir = with_games();
    report(&mut analyse(&dir, "games.pgn --out out.pgn"));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/read_analysis.py");
    report(Command::new("python3").arg(script).arg(dir.path("out.pgn")));
}
