use std::fs;
use std::path::{Path, PathBuf};

use crate::outcome::{assert_has, error, report};
use crate::{Sandbox, TINY, number_before};

/// Files of format version 1, which every later release must read.
const NETWORK: &[u8] = include_bytes!("../data/version-1/tiny.net");
const WEIGHTS: &[u8] = include_bytes!("../data/version-1/tiny.weights");
const GAMES: &[u8] = include_bytes!("../data/version-1/tiny.games");
const NETWORK_WITH_THREAT_FEATURES: &[u8] = include_bytes!("../data/version-1/chess.net");

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1").join(name)
}

fn tune(sandbox: &Sandbox, variant: &str, games: &Path) -> String {
    let flags = ["fit", "--weights", "--epochs", "1", "--out", "a.weights", "--variant", variant];
    report(sandbox.khanjar().args(flags).arg(games))
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("good.net", NETWORK);
    sandbox.write("good.weights", WEIGHTS);
    sandbox.write("good.games", GAMES);
    sandbox
}

fn with_header_checksum(mut file: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&file[..68]);
    file[68..72].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Each way to corrupt a file, and the words of its refusal.
fn corrupted(file: &[u8]) -> Vec<(Vec<u8>, &'static str)> {
    let flipped = |at: usize| {
        let mut bytes = file.to_vec();
        bytes[at] ^= 4;
        bytes
    };
    let mut newer = file.to_vec();
    newer[12] = 3;
    vec![
        (b"[tiny]".to_vec(), "no network or self-play file"),
        (file[..30].to_vec(), "cut short"),
        (file[..file.len() - 1].to_vec(), "cut short"),
        (flipped(17), "checksum"),
        (flipped(file.len() - 1), "checksum"),
        (with_header_checksum(newer), "needs a newer Khanjar"),
    ]
}

#[test]
fn files_of_the_first_version_keep_their_meaning() {
    let sandbox = sandbox();
    assert_eq!(number_before(&sandbox.run("fit --epochs 1 --out a.net good.games"), "quiet"), 364.0);
    let after_one_move = |file| {
        let commands = format!("setoption name UCI_Variant value tiny\nsetoption name EvalFile value {file}");
        let search = "position fen 1k1r/pp2/4/2PP/RK1R w\ngo depth 1 searchmoves a1a2";
        number_before(&sandbox.ask("tiny.ini", &format!("{commands}\n{search}")), "nodes")
    };
    assert_eq!(["good.net", "good.weights"].map(after_one_move), [363.0, 310.0]);
}

#[test]
fn released_games_of_every_built_in_game_replay_whole() {
    let sandbox = Sandbox::new();
    let samples =
        [("chess", 239), ("janus", 135), ("jchess", 257), ("sissastyle", 273), ("jetan", 315), ("maetakai", 794)];
    for (variant, samples) in samples {
        let output = tune(&sandbox, variant, &released(&format!("{variant}.games")));
        assert_has(&output, &format!("on {samples} quiet"));
        assert!(!output.contains("forbid"), "{variant}: {output}");
    }
}

#[test]
fn released_weights_still_load() {
    for variant in ["sissastyle", "jetan", "maetakai"] {
        let path = format!("{}/nets/fitted/{variant}.weights", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(Sandbox::new().search(variant, &[&path]).0, "");
    }
}

/// The second game starts with `c5d4`, which the first release allowed by mistake. In `counted` it counted no check.
#[test]
fn a_corrected_rule_locks_out_no_file() {
    assert_has(&tune(&Sandbox::new(), "maetakai", &released("maetakai-c5d4.games")), "Wrote a.weights");
    let (sandbox, [ini, games]) = (Sandbox::new(), ["counted.ini", "counted.games"].map(released));
    let flags = ["fit", "--epochs", "1", "--out", "a.net", "--variant", "counted", "--variants"];
    assert_has(&report(sandbox.khanjar().args(flags).args([ini, games])), "Wrote a.net");
}

#[test]
fn a_game_counts_up_to_its_first_illegal_move() {
    let sandbox = sandbox();
    // The last move of the last game now starts from no square.
    let mut file = GAMES.to_vec();
    file[GAMES.len() - 8..][..2].fill(0xff);
    let checksum = crc32fast::hash(&file[72..]);
    file[64..68].copy_from_slice(&checksum.to_le_bytes());
    sandbox.write("odd.games", with_header_checksum(file));
    let output = sandbox.run("fit --epochs 1 --out a.net odd.games");
    assert_has(&output, "1 of the games count only up to");
    assert!((363.0..=364.0).contains(&number_before(&output, "quiet")), "{output}");
}

#[test]
fn a_released_training_folder_goes_on() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tiny-training")).unwrap();
    for name in ["best.net", "latest.net", "seed-3.games"].map(|name| format!("tiny-training/{name}")) {
        fs::copy(released(&name), sandbox.path(&name)).unwrap();
    }
    let old_games = sandbox.read("tiny-training/seed-3.games");
    assert_has(&sandbox.run("train --minutes 0.005 --seed 3 --hindsight 0.7"), "The best network is");
    let games = sandbox.read("tiny-training/seed-3.games");
    assert!(games.len() > old_games.len() && games[72..].starts_with(&old_games[72..]));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = sandbox();
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(sandbox.path("good.net"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("good.net", sandbox.path("link.net")).unwrap();
    for name in ["link.net", "new.net"] {
        sandbox.run(&format!("fit --epochs 1 --out {name} good.games"));
    }
    assert!(sandbox.path("link.net").is_symlink() && sandbox.read("good.net") == sandbox.read("new.net"));
    assert_eq!([mode("good.net"), mode("new.net")], [0o640, mode("tiny.ini")]);
    assert_eq!(sandbox.path(".").read_dir().unwrap().count(), 6, "no temporary file is left");
}

#[test]
fn threat_features_of_the_first_version_keep_their_meaning() {
    let sandbox = sandbox();
    sandbox.write("chess.net", NETWORK_WITH_THREAT_FEATURES);
    for (fen, mv, score) in [
        ("r1bq1rk1/pp3ppp/2n2n2/3p2B1/1b1P4/2NB1N2/PP3PPP/R2Q1RK1 w", "a2a4", 9.0),
        ("6k1/5p2/1P4p1/3q4/8/2R2N1P/5PPK/8 w", "h3h4", 228.0),
    ] {
        let commands =
            format!("setoption name EvalFile value chess.net\nposition fen {fen}\ngo depth 1 searchmoves {mv}");
        assert_eq!(number_before(&sandbox.ask("tiny.ini", &commands), "nodes"), score);
    }
}

#[test]
fn a_refused_network_leaves_the_evaluation_as_it_was() {
    let sandbox = sandbox();
    let (own, loaded) = (sandbox.search("tiny", &[]), sandbox.search("tiny", &["good.net"]));
    assert!(loaded.0.is_empty() && loaded.1 != own.1);
    assert_eq!(sandbox.search("tiny", &["good.net", "<empty>"]), own);

    let others = [
        (GAMES.to_vec(), "holds self-play games"),
        (include_bytes!("../../nets/janus.net").to_vec(), "made for janus"),
    ];
    for (bytes, cause) in corrupted(NETWORK).into_iter().chain(others) {
        sandbox.write("bad.net", bytes);
        let (message, search) = sandbox.search("tiny", &["good.net", "bad.net"]);
        assert_has(&message, cause);
        assert_eq!(search, loaded.1, "{cause}");
        // GUIs choose the game anew for every game.
        let chosen_again = sandbox.search("tiny", &["good.net", "bad.net\nsetoption name UCI_Variant value tiny"]);
        assert_eq!(chosen_again, (message, search), "{cause}");
    }
    assert_has(&sandbox.search("tiny", &["missing.net"]).0, "missing.net");
}

#[test]
fn refused_games_are_left_untouched() {
    let sandbox = sandbox();
    for (bytes, cause) in corrupted(GAMES).into_iter().chain([(NETWORK.to_vec(), "holds a network")]) {
        sandbox.write("bad.games", &bytes);
        assert_has(&error(&mut sandbox.tiny("fit --out a.net good.games bad.games")), cause);
        assert_has(&error(&mut sandbox.tiny("selfplay --games 99 --out bad.games")), cause);
        assert!(sandbox.read("bad.games") == bytes && !sandbox.path("a.net").exists());
    }
}

#[test]
fn a_file_of_the_first_version_belongs_to_rules_and_not_to_a_name() {
    let sandbox = sandbox();
    let loaded = sandbox.search("tiny", &["good.net"]);
    sandbox.write("other.ini", TINY.replace("[tiny]", "[renamed]"));
    assert_eq!(sandbox.search_in("other.ini", "renamed", &["good.net"]), loaded);
    sandbox.write("other.ini", format!("{TINY}stalemateValue = loss"));
    assert_has(&sandbox.search_in("other.ini", "tiny", &["good.net"]).0, "other rules of tiny");
}

#[test]
fn a_network_waits_for_its_game() {
    let sandbox = sandbox();
    let commands = "setoption name EvalFile value good.net\nsetoption name UCI_Variant value tiny\ngo depth 4";
    assert_has(&sandbox.ask("tiny.ini", commands), &sandbox.search("tiny", &["good.net"]).1);
}

#[test]
fn a_network_that_no_longer_fits_is_given_up_aloud() {
    let sandbox = sandbox();
    sandbox.write("other.ini", format!("{TINY}stalemateValue = loss"));
    let search = |file| sandbox.search("tiny", &[&format!("{file}\nsetoption name VariantPath value other.ini")]);
    let (message, found) = search("good.net");
    assert_has(&message, "other rules of tiny");
    assert_eq!(found, search("<empty>").1);
}

#[test]
fn a_network_of_chess_serves_chess960() {
    let sandbox = sandbox();
    sandbox.write("chess.net", NETWORK_WITH_THREAT_FEATURES);
    let search = |file| sandbox.search("chess", &[&format!("{file}\nsetoption name UCI_Chess960 value true")]);
    let (message, found) = search("chess.net");
    assert!(!message.contains("cannot use") && found != search("<empty>").1, "{message}");
}

#[test]
fn a_section_names_a_network_beside_its_file() {
    let sandbox = sandbox();
    fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.write("mine/near.net", NETWORK);
    let sections =
        "[child:tiny]\n[plain:jetan]\nevalFile = hand-made\n[heir:jetan]\n[wrong:jetan]\nevalFile = near.net";
    sandbox.write("mine/games.ini", format!("{TINY}evalFile = near.net\n{sections}"));
    let search = |variant| sandbox.search_in("mine/games.ini", variant, &[]).1;
    assert_eq!(search("tiny"), sandbox.search("tiny", &["good.net"]).1);
    assert_eq!(search("child"), sandbox.search("tiny", &[]).1);
    assert_eq!(search("plain"), sandbox.search("jetan", &["hand-made"]).1);
    assert!(
        search("heir") == search("jetan") && search("wrong") == search("jetan") && search("plain") != search("jetan")
    );
    assert_has(&report(sandbox.khanjar().args(["check", "mine/games.ini"])), "made for tiny");
}
