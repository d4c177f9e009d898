//! Files as people write and save them, and what they are told.

use std::fs;

use khanjar::Game;
use tempfile::TempDir;

use super::{child, khanjar, listed};

const CLEAN: &str = "# mine\n[wide:chess]\nmaxFile = j\ncustomPiece1 = c:WD\nmustCapture = true\npromotionPieceTypes = qc\n\
                     startFen = rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w - - 0 1\n";

/// Runs the program with `FILE` standing for a file of these bytes.
pub fn with_file(bytes: impl AsRef<[u8]>, arguments: &[&str]) -> (String, bool) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.ini");
    fs::write(&path, bytes).unwrap();
    let path = path.to_str().unwrap();
    let (text, succeeded) =
        khanjar(&arguments.iter().map(|&word| if word == "FILE" { path } else { word }).collect::<Vec<_>>());
    (text.replace(path, "mine.ini"), succeeded)
}

#[test]
fn untidy_files_load_as_clean_ones_do() {
    let count = |bytes: &[u8]| {
        let (text, succeeded) =
            with_file(bytes, &["perft", "--variants", "FILE", "--variant", "wide", "--divide", "4"]);
        assert!(succeeded, "{text}");
        text.lines().filter(|line| line.starts_with("b1")).collect::<String>()
    };
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let shouted = CLEAN
        .replace("maxFile = j", "MAXFILE = J")
        .replace("true", "True")
        .replace("qc", "Q C")
        .replace("[wide:chess]", "[ Wide : Chess ]");
    let expected = count(CLEAN.as_bytes());
    assert!(!expected.is_empty());
    for untidy in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        shouted.into_bytes(),
        CLEAN.replace(" = ", "\t=\t").replace('\n', " ; note\n\t").into_bytes(),
        CLEAN.trim_end().into(),
    ] {
        assert_eq!(count(&untidy), expected);
    }
}

#[test]
fn empty_pockets_are_read_whatever_the_parent() {
    for parent in ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai"] {
        let fen = Game::new(parent).unwrap().fen();
        for pocket in ["[] ", "[-] "] {
            assert_eq!(child(parent, "", &fen.replacen(' ', pocket, 1), "").fen(), fen);
        }
    }
}

#[test]
fn check_underlines_the_text_at_fault() {
    #[rustfmt::skip]
    let cases = [
        ("[a:chess]\npromotionPeiceTypes = q", 2, "promotionPeiceTypes", "did you mean 'promotionPieceTypes'?"),
        ("[a:chess]\ncastling = flase", 2, "flase", "did you mean 'false'?"),
        ("[a:chess]\nmaxRank = 27", 2, "27", "from 1 to 26"),
        ("[a:chess]\nflagRegion = e4 e0", 2, "e0", "is no square"),
        ("[a:chess]\npromotionPieceTypes = qx", 2, "x", "no piece has the letter"),
        ("[a:chess]\ncustomPiece1 = c:WfXF", 2, "X", "is no atom"),
        ("[a:chess]\ncustomPiece1 = c:WfwF", 2, "w", "is no modifier"),
        ("[a:chess]\ncustomPiece1 = c:Né", 2, "é", "no atom follows"),
        ("[a:chess]\ncustomPiece1 = c:cafcaK", 2, "c", "only one piece on its way"),
        ("[a:chess]\ncustomPiece1 = c:aaaaaaaaQ", 2, "aaaaaaaaQ", "too many paths"),
        ("[a:chess]\namazon = c\ncentaur = c", 3, "c", "amazon has this letter too"),
        ("[a:chess]\ncastling", 2, "castling", "has no '='"),
        ("[a:chess\ncastling = true", 1, "[a:chess", "']' is missing"),
        ("[a:chess]\nstartFen = k7/8/8/8/8/8/8/K7[Nn] w", 2, "k7/8/8/8/8/8/8/K7[Nn] w", "this game has no hands"),
        ("[a:capablanka]", 1, "capablanka", "did you mean 'capablanca'?"),
        ("[a:a]", 1, "a", "cycle"),
        ("[a]\nmaxRank = 8", 1, "a", "no pieces"),
        ("[a:chess]\nmaxFile = j", 1, "a", "the start position does not fit: rank 1 of the FEN has 8 squares"),
        ("[a:chess]\nstartFen = k7/8/8/8/8/8/8/R3K3 w", 2, "k7/8/8/8/8/8/8/R3K3 w", "is in check"),
        ("[a:jetan]\nmaxFile = 9", 2, "maxFile", "a child of jetan cannot change"),
        ("[a:jetan]\nthoatJump = true", 2, "thoatJump", "did you mean 'thoatJumps'?"),
        ("[a:jetan]\nstopEarlyTypes = wx", 2, "x", "no piece has the letter"),
        ("[a:maetakai]\nthoatJumps = true", 2, "thoatJumps", "a child of maetakai cannot change"),
        ("[janus:chess]", 1, "janus", "a built-in game has this name"),
    ];
    for (ini, line, underlined, message) in cases {
        let (text, succeeded) = with_file(ini, &["check", "FILE"]);
        assert!(!succeeded && text.contains(message) && text.contains(&format!("mine.ini:{line}:")), "{text}");
        let lines: Vec<_> = text.lines().collect();
        let marks = lines.iter().position(|line| line.contains('^')).unwrap();
        let marked = lines[marks - 1].chars().zip(lines[marks].chars()).filter(|&(_, mark)| mark == '^');
        assert_eq!(marked.map(|(character, _)| character).collect::<String>(), underlined, "{text}");
    }
}

#[test]
fn check_warns_of_what_was_hardly_meant() {
    for (ini, warning) in [
        ("[grand16:chess]", "XBoard would take this name for its own 'grand'"),
        ("[a:chess]\nmaxRank = 9\nstartFen = k7/p7/8/8/8/8/8/P7/K7 w", "promotionRegionWhite = *9"),
        ("[a:chess]\nmaxRank = 9\nstartFen = k7/p7/8/8/8/8/8/P7/K7 w", "doubleStepRegionBlack"),
        ("[a:chess]\nstartFen = k7/8/8/8/8/8/8/K7 w K", "some castling rights have no king, no rook"),
        ("[a:chess]\ncapturesToHand = true", "capturesToHand has no effect without pieceDrops"),
        ("[a:chess]\nmustDrop = true", "mustDrop has no effect without pieceDrops"),
        ("[a:chess]\nwallOrMove = true", "wallOrMove has no effect without wallingRule"),
        ("[a:chess]\npetrifyBlastPieces = true", "no effect without blastOnCapture"),
        ("[a:chess]\nseirawanGating = true", "no effect without gating"),
        ("[a:chess]\nconnectN = 9", "no effect without a larger maxFile"),
        ("[a:chess]\nflagRegion = i9", "not on the board of 8 x 8"),
        ("[a:chess]\npromotionRegionWhite = *9", "not on the board of 8 x 8"),
        ("[a:chess]\ncastlingKingsideFile = j", "not on the board of 8 x 8"),
    ] {
        let (text, succeeded) = with_file(ini, &["check", "FILE"]);
        assert!(succeeded && text.contains(warning), "{text}");
    }
}

#[test]
fn the_rest_of_a_file_loads_in_its_place() {
    let ini = "[early:late]\n[broken:mad]\n[heir:broken]\n[x:y]\n[y:x]\n[late:chess]\n[gothic:gothic]\n[grand:nothing]";
    let (text, succeeded) = with_file(ini, &["variants", "--variants", "FILE"]);
    let names: Vec<_> = text.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(succeeded && text.contains("mine.ini:2: broken is skipped: "), "{text}");
    assert_eq!(names[5..10], ["chess", "early", "late", "gothic", "jetan-manator"]);
    assert!(!names[10..].contains(&"gothic") && !names.contains(&"grand"));

    let (text, succeeded) = with_file(ini, &["perft", "--variants", "FILE", "--variant", "heir", "1"]);
    assert!(!succeeded && text.contains("error: mine.ini:3: heir is skipped: its parent 'broken'"), "{text}");
}

#[test]
fn a_copy_of_the_shipped_file_is_sound_and_changes_nothing() {
    let (text, succeeded) = khanjar(&["check", "variants.ini"]);
    assert!(succeeded && text.contains("0 errors"), "{text}");
    assert_eq!(khanjar(&["variants", "--variants", "variants.ini"]), khanjar(&["variants"]));
    assert!(listed(&[]).len() > 70);
}

#[test]
fn a_child_of_jetan_has_its_own_set_up_and_prices() {
    let ini = "[duel:jetan]\nstartFen = 4qc4/10/10/10/10/10/4d5/4P5/10/4CQ4 w - - 0 1\npiecePrices = d:77";
    let (text, succeeded) =
        with_file(ini, &["play", "--variants", "FILE", "--variant", "duel", "--stakes", "--moves", "e3e4"]);
    assert!(succeeded && text.contains("77"), "{text}");
}

#[test]
fn check_warns_of_what_a_replaced_piece_takes_with_it() {
    let (text, succeeded) = with_file("[heavyrook:chess]\ncustomPiece1 = r:RmF\n", &["check", "FILE"]);
    assert!(succeeded && text.contains("castling rights") && text.contains("no longer promote to 'r'"), "{text}");
    let settled = "[heavyrook:chess]\ncustomPiece1 = r:RmF\ncastlingRookPieces = r\npromotionPieceTypes = nbrq\n";
    assert!(with_file(settled, &["check", "FILE"]).0.contains("0 warnings"));
}

#[test]
fn check_warns_of_what_fairy_stockfish_reads_otherwise() {
    let warns = |line: &str| {
        let (text, succeeded) = with_file(format!("[mine:chess]\n{line}\n"), &["check", "FILE"]);
        assert!(succeeded, "{text}");
        text.contains("Fairy-Stockfish")
    };
    for betza in ["nNN", "gB3", "jD", "FaR", "DD", "nH", "pNN", "R12", "icW", "pR1"] {
        assert!(warns(&format!("customPiece1 = x:{betza}")), "{betza}");
    }
    for betza in ["NN", "gB", "nD", "pR3", "N2", "imW", "fmWfceFifmnD"] {
        assert!(!warns(&format!("customPiece1 = x:{betza}")), "{betza}");
    }
    assert!(warns("promotionPieceTypes =") && warns("flagPiece = kq") && !warns("flagPiece = k"));
}

#[test]
fn an_e_without_a_c_and_values_that_switch_nothing_on_are_read() {
    let start = Game::new("chess").unwrap().fen();
    let sidepawn = child("chess", "pawn = -\ncustomPiece1 = p:fWfeF\npawnTypes = p", &start, "");
    assert_eq!(sidepawn.perft(3).unwrap(), 18658);
    assert_eq!(
        child("chess", "dropNoDoubledCount = 1\nconnectValue = win\nnFoldValue = none", &start, "").perft(3),
        Ok(8902)
    );
}

#[test]
fn the_list_of_games_says_why_xboard_is_not_offered_one() {
    let ini = "[wide:chess]\nmaxFile = 17\nstartFen = k16/17/17/17/17/17/17/KR15 w\n[passing:chess]\npass = true\n[my960:chess]";
    let (text, _) = with_file(ini, &["variants", "--variants", "FILE"]);
    for words in
        ["(XBoard has at most 16 files", "(XBoard cannot pass)", "(XBoard would take the name for its own '960')"]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(text.lines().all(|line| line.contains("XBoard")), "{text}");
}

#[test]
fn house_rules_and_the_network_are_inherited() {
    let ini = "[free:jetan]\nthoatJumps = true\nchiefLossValue = loss\n[mine:free]\nstopEarlyTypes = d\n";
    let boxed_in = "9q/9c/10/10/10/10/10/10/PP8/TP1D4CQ w - - 0 1";
    let moves = |name| Game::from_ini(ini, name).unwrap().with_fen(boxed_in).unwrap().legal_moves();
    let has = |name, mv: &str| moves(name).contains(&mv.to_owned());
    assert_eq!([has("jetan", "a1b3"), has("free", "a1b3"), has("mine", "a1b3")], [false, true, true]);
    assert_eq!([has("free", "d1d3"), has("mine", "d1d3")], [false, true]);
    // The same network, and so the same opinion where the pieces attack the same squares.
    let unchanged = "9q/9c/10/10/10/10/10/10/PP8/WP1F4CQ w - - 0 1";
    let evaluation = |name| Game::from_ini(ini, name).unwrap().with_fen(unchanged).unwrap().evaluate();
    assert_eq!(evaluation("mine"), evaluation("jetan"));
}
