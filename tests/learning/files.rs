use std::fs;

use crate::outcome::{assert_has, error, report};
use crate::{Desk, TINY, number_before};

/// Files of format version 1, which every later release must read.
const NETWORK: &[u8] = include_bytes!("../data/version-1/tiny.net");
const WEIGHTS: &[u8] = include_bytes!("../data/version-1/tiny.weights");
const GAMES: &[u8] = include_bytes!("../data/version-1/tiny.games");
const NETWORK_WITH_CUES: &[u8] = include_bytes!("../data/version-1/chess.net");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("good.net", NETWORK);
    desk.write("good.weights", WEIGHTS);
    desk.write("good.games", GAMES);
    desk
}

/// Each way to spoil a file, and the words of its refusal.
fn spoilt(file: &[u8]) -> Vec<(Vec<u8>, &'static str)> {
    let flipped = |at: usize| {
        let mut bytes = file.to_vec();
        bytes[at] ^= 4;
        bytes
    };
    let mut newer = file.to_vec();
    newer[12] = 2;
    let checksum = crc32fast::hash(&newer[..68]);
    newer[68..72].copy_from_slice(&checksum.to_le_bytes());
    vec![
        (b"[tiny]".to_vec(), "no network or self-play file"),
        (file[..30].to_vec(), "cut short"),
        (file[..file.len() - 1].to_vec(), "cut short"),
        (flipped(17), "checksum"),
        (flipped(file.len() - 1), "checksum"),
        (newer, "needs a newer Khanjar"),
    ]
}

#[test]
fn files_of_the_first_version_keep_their_meaning() {
    let desk = desk();
    assert_eq!(number_before(&desk.run("fit --epochs 1 --out a.net good.games"), "calm"), 364.0);
    let after_one_move = |file| {
        let commands = format!("setoption name UCI_Variant value tiny\nsetoption name EvalFile value {file}");
        let search = "position fen 1k1r/pp2/4/2PP/RK1R w\ngo depth 1 searchmoves a1a2";
        number_before(&desk.ask("tiny.ini", &format!("{commands}\n{search}")), "nodes")
    };
    assert_eq!(["good.net", "good.weights"].map(after_one_move), [363.0, 310.0]);
}

#[test]
fn cues_of_the_first_version_keep_their_meaning() {
    let desk = desk();
    desk.write("chess.net", NETWORK_WITH_CUES);
    for (fen, mv, score) in [
        ("r1bq1rk1/pp3ppp/2n2n2/3p2B1/1b1P4/2NB1N2/PP3PPP/R2Q1RK1 w", "a2a4", 9.0),
        ("6k1/5p2/1P4p1/3q4/8/2R2N1P/5PPK/8 w", "h3h4", 228.0),
    ] {
        let commands =
            format!("setoption name EvalFile value chess.net\nposition fen {fen}\ngo depth 1 searchmoves {mv}");
        assert_eq!(number_before(&desk.ask("tiny.ini", &commands), "nodes"), score);
    }
}

#[test]
fn a_refused_network_leaves_the_evaluation_as_it_was() {
    let desk = desk();
    let (own, loaded) = (desk.search("tiny", &[]), desk.search("tiny", &["good.net"]));
    assert!(loaded.0.is_empty() && loaded.1 != own.1);
    assert_eq!(desk.search("tiny", &["good.net", "<empty>"]), own);

    let others = [
        (GAMES.to_vec(), "holds self-play games"),
        (include_bytes!("../../nets/janus.net").to_vec(), "made for janus"),
    ];
    for (bytes, cause) in spoilt(NETWORK).into_iter().chain(others) {
        desk.write("bad.net", bytes);
        let (message, search) = desk.search("tiny", &["good.net", "bad.net"]);
        assert_has(&message, cause);
        assert_eq!(search, loaded.1, "{cause}");
        // GUIs choose the game anew for every game.
        let chosen_again = desk.search("tiny", &["good.net", "bad.net\nsetoption name UCI_Variant value tiny"]);
        assert_eq!(chosen_again, (message, search), "{cause}");
    }
    assert_has(&desk.search("tiny", &["missing.net"]).0, "missing.net");
}

#[test]
fn refused_games_are_left_untouched() {
    let desk = desk();
    for (bytes, cause) in spoilt(GAMES).into_iter().chain([(NETWORK.to_vec(), "holds a network")]) {
        desk.write("bad.games", &bytes);
        assert_has(&error(&mut desk.tiny("fit --out a.net good.games bad.games")), cause);
        assert_has(&error(&mut desk.tiny("selfplay --games 99 --out bad.games")), cause);
        assert!(desk.read("bad.games") == bytes && !desk.path("a.net").exists());
    }
}

#[test]
fn a_file_belongs_to_rules_and_not_to_a_name() {
    let desk = desk();
    let loaded = desk.search("tiny", &["good.net"]);
    desk.write("other.ini", TINY.replace("[tiny]", "[renamed]"));
    assert_eq!(desk.search_in("other.ini", "renamed", &["good.net"]), loaded);
    desk.write("other.ini", format!("{TINY}stalemateValue = loss"));
    assert_has(&desk.search_in("other.ini", "tiny", &["good.net"]).0, "other rules of tiny");
}

#[test]
fn a_network_waits_for_its_game() {
    let desk = desk();
    let commands = "setoption name EvalFile value good.net\nsetoption name UCI_Variant value tiny\ngo depth 4";
    assert_has(&desk.ask("tiny.ini", commands), &desk.search("tiny", &["good.net"]).1);
}

#[test]
fn a_network_that_no_longer_fits_is_given_up_aloud() {
    let desk = desk();
    desk.write("chess.net", NETWORK_WITH_CUES);
    desk.write("other.ini", format!("{TINY}stalemateValue = loss"));
    for (variant, file, change) in
        [("chess", "chess.net", "UCI_Chess960 value true"), ("tiny", "good.net", "VariantPath value other.ini")]
    {
        let search = |file| desk.search(variant, &[&format!("{file}\nsetoption name {change}")]);
        let (message, found) = search(file);
        assert_has(&message, &format!("other rules of {variant}"));
        assert_eq!(found, search("hand-made").1);
    }
}

#[test]
fn a_section_names_a_network_beside_its_file() {
    let desk = desk();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/near.net", NETWORK);
    let sections =
        "[child:tiny]\n[plain:jetan]\nevalFile = hand-made\n[heir:jetan]\n[wrong:jetan]\nevalFile = near.net";
    desk.write("mine/games.ini", format!("{TINY}evalFile = near.net\n{sections}"));
    let search = |variant| desk.search_in("mine/games.ini", variant, &[]).1;
    assert_eq!(search("tiny"), desk.search("tiny", &["good.net"]).1);
    assert_eq!(search("child"), desk.search("tiny", &[]).1);
    assert_eq!(search("plain"), desk.search("jetan", &["hand-made"]).1);
    assert!(
        search("heir") == search("jetan") && search("wrong") == search("jetan") && search("plain") != search("jetan")
    );
    assert_has(&report(desk.khanjar().args(["check", "mine/games.ini"])), "made for tiny");
}
