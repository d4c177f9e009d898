//! `VariantPath` and `--variants`.

use std::process::Command;

use crate::client::Client;
use crate::{KHANJAR, after};

#[test]
fn a_file_in_windows_1252_opens_whole_with_a_warning_that_names_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ini = b"# Jos\xe9\x92s\r\n[\xe9lan:chess]\r\ntitle = \xc9lan\r\n[last:\xe9lan]\r\ndoubleStep = false\r\n";
    std::fs::write(&file, ini).unwrap();
    let path = file.path().to_str().unwrap();
    let warning = format!("{path} is not valid UTF-8");

    let script = format!("setoption name VariantPath value {path}\nsetoption name UCI_Variant value last\ngo perft 1");
    let lines = Client::uci("chess").ask(&script);
    assert!(lines[0].starts_with(&format!("info string {warning}")), "{lines:?}");
    assert_eq!(after(&lines, "Nodes searched: "), ["12"]);

    let lines = Client::xboard("normal").ask(&format!("option VariantPath={path}"));
    assert!(lines[0].starts_with(&format!("tellusererror {warning}")), "{lines:?}");
    assert!(lines[1].contains(",last,"), "{lines:?}");

    for (arguments, result) in [
        (&["check", path][..], "2 games can be played, with 0 errors and 1 warning"),
        (&["perft", "--variants", path, "--variant", "last", "1"], "Nodes: 12"),
    ] {
        let output = Command::new(KHANJAR).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(stdout.contains(result), "{stdout}");
        assert!(stderr.starts_with(&format!("warning: {warning}")) && stderr.lines().count() == 1, "{stderr}");
    }
}

#[test]
fn a_later_file_of_a_list_inherits_from_an_earlier_one_and_may_replace_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, missing] = ["a.ini", "b.ini", "c.ini"].map(|name| folder.path().join(name));
    std::fs::write(&first, "[slow:chess]\ndoubleStep = false\n[twice:chess]\n[mended:chess]\nmaxFile = 99\n").unwrap();
    std::fs::write(
        &second,
        "[child:slow]\ncustomPiece1 = n:W\npromotionPieceTypes = q\n[twice:slow]\n[mended:chess]\n",
    )
    .unwrap();
    let list = std::env::join_paths([&first, &second]).unwrap().into_string().unwrap();

    let mut by_option = Client::uci("chess");
    assert_eq!(by_option.ask(&format!("setoption name VariantPath value {list}")).len(), 1);
    for mut engine in [by_option, Client::start(&["--variants", &list])] {
        assert!(engine.ask("uci").concat().contains("var chess var slow var child var twice var mended var jetan-"));
        for (name, count) in [("slow", "12"), ("child", "8"), ("twice", "12"), ("mended", "20")] {
            let lines = engine.ask(&format!("setoption name UCI_Variant value {name}\ngo perft 1"));
            assert_eq!(after(&lines, "Nodes searched: "), [count], "{name}");
        }
    }

    let list = std::env::join_paths([&first, &missing]).unwrap().into_string().unwrap();
    let lines = Client::uci("chess").ask(&format!("setoption name VariantPath value {list}\nuci"));
    assert!(lines[0].starts_with(&format!("info string cannot read {}:", missing.display())), "{lines:?}");
    assert!(!lines.concat().contains("var slow"));
}

#[test]
fn a_file_whose_name_holds_the_separator_is_no_list() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(if cfg!(windows) { "a;b.ini" } else { "a:b.ini" });
    std::fs::write(&file, "[mine:chess]\n").unwrap();
    let lines = Client::uci("chess").ask(&format!("setoption name VariantPath value {}\nuci", file.display()));
    assert!(lines.concat().contains("var mine"), "{lines:?}");
}

#[test]
fn both_protocols_take_the_names_of_other_programs() {
    let mut engine = Client::uci("janus");
    let castling = "position fen 4k3/8/8/8/8/8/8/1R3K1R w HB - 0 1 moves f1b1";
    assert_eq!(engine.ask(&format!("setoption name UCI_Variant value chess960\n{castling}")), [""; 0]);
    assert!(engine.display().0.starts_with("4k3/8/8/8/8/8/8/2KR3R b "));
    assert_eq!(engine.ask("setoption name UCI_Variant value normal"), [""; 0]);
    assert_eq!(engine.display().0, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert!(Client::xboard("Three-check").display().0.contains(" 3+3 "));
}
