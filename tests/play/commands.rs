//! Each command and flag, and what is said when one is misused.

use std::collections::BTreeSet;

use crate::{assert_shows, command, feed, transcript};

const SKIRMISH: &str =
    "*****e*****/****1j1****/***5***/**7**/*4s4*/5J5/*9*/**3M3**/***3a1***/****3****/*****E***** w Ee - 0 1";

fn two_people(variant: &str, more: &[&str], input: &str) -> String {
    transcript(&[&["--variant", variant, "--side", "both"], more].concat(), input)
}

#[test]
fn two_people_play_in_either_notation() {
    let text = two_people("chess", &[], "f2f3\r\ne5\n\nG2 G4\nQh4\ne4\nundo\nresign\n");
    let mate = ["Qh4# (d8h4)", " 4  .  .  .  .  .  .  P [q]", "Black wins: checkmate (0-1)."];
    assert_shows(&text, &[&mate[..], &["The game is over", "Taken back", "White wins: resignation (1-0)."]].concat());
}

#[test]
fn a_small_letter_names_a_piece_unless_it_fits_as_a_file() {
    let text = two_people("chess", &[], "nf3\nnf5\ne6\ne4\nbc5\n");
    assert_shows(&text, &["plays Nf3 (g1f3)", "'Nf5' is illegal", "plays Bc5 (f8c5)"]);
    let text = two_people("chess", &["--fen", "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"], "b2g5\nbxc3\n");
    assert_shows(&text, &["'b2g5' is illegal", "plays bxc3 (b2c3)"]);
}

#[test]
fn the_board_faces_the_person_and_undo_takes_back_the_answer_too() {
    let text = transcript(&["--side", "black", "--level", "1", "--seed", "1"], "undo\nNf6\nundo\nquit\nhelp\n");
    assert_shows(&text, &["White plays", "h  g  f  e", "no move to take back", "Last move: 2.", "Last move: 1."]);
    assert!(text.ends_with("Black> quit\n"));
}

#[test]
fn what_a_picture_hides_is_listed() {
    let text = two_people("maetakai", &["--fen", SKIRMISH], "Jxf7\nf10f9\nf4h2\nf6i6\n");
    assert_shows(
        &text,
        &["may command", ": wound.", "Wounded: f7.", "h2 is not on the board", ": command.", "may not command"],
    );
    let text =
        two_people("maetakai", &["--fen", &SKIRMISH.replace("**3M3**/***3a1***", "**3a3**/***1M3***")], "e3g5\n");
    assert_shows(&text, &["(e3f4,f4g5): khanjar.", "has taken a."]);
    let text = two_people("jetan", &["--first", "black"], "f1a5\n");
    assert_shows(&text, &["Black has the escape", ": escape.", "Black has no escape left", "Orange has the escape"]);
}

#[test]
fn moves_marks_destinations_and_victims() {
    let text = two_people("maetakai", &["--fen", SKIRMISH], "moves f6\nmoves f7\nmoves a1\nmoves c6\nmoves\n");
    assert_shows(&text, &["* (s) *", "*  .  * [J] *  .  *", "Je5", "command: Jc6 Ji6", "wound: Jxf7-f6"]);
    assert_shows(&text, &["'rules Shield", "'a1' is no square", "no piece on c6", "Ee2 Eg2"]);
}

#[test]
fn rules_draws_each_piece_from_its_generator() {
    let text = two_people("maetakai", &[], "rules archer\nrules Z\nrules\n");
    let archer = "    . . x . .\n    . * o * .\n    x o A o x\n    . * o * .\n    . . x . .\n";
    assert_shows(&text, &["Archer (A) steps", archer, "'Z' is no piece", archer, "neither Emperor nor Heir"]);
}

#[test]
fn an_illegal_move_is_answered_with_its_reason() {
    let text = two_people("jetan", &["--fen", "9q/9c/10/10/10/10/d9/10/Q9/9C w - - 0 1"], "Qa3\nhello\n");
    assert_shows(&text, &["the Princess may not move to a threatened square", "'hello' is no move", "'help'"]);
}

#[test]
fn a_hint_is_at_full_strength_whatever_the_level() {
    let flags = ["--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--level", "1", "--time", "0.2"];
    assert_shows(&transcript(&flags, "hint\n"), &["Hint: Ra8# (a1a8)"]);
}

#[test]
fn the_first_side_follows_the_seed_and_gives_way_to_first() {
    let starter = |flags: &[&str]| two_people("jetan", flags, "").lines().last().unwrap().to_owned();
    let by_seed = || ["1", "2", "3", "4", "5", "6"].map(|seed| starter(&["--seed", seed]));
    assert_eq!(by_seed(), by_seed());
    assert_eq!(BTreeSet::from(by_seed()), BTreeSet::from(["Black> ", "Orange> "].map(String::from)));
    for seed in ["1", "2", "3", "4", "5", "6"] {
        assert_eq!(starter(&["--seed", seed, "--first", "orange"]), "Orange> ");
    }
}

#[test]
fn stakes_are_kept_in_feathers() {
    let fen = "9c/9q/10/4p5/4d5/4P5/10/10/Q9/C9 w - - 0 1";
    let text = two_people("jetan", &["--fen", fen, "--stakes"], "e5e6\ne7e6\nundo\n");
    assert_shows(&text, &["nobody owes", "Black has won 3 and Orange has won 1, so Orange owes 2.", "Orange owes 3."]);
}

#[test]
fn colour_needs_a_terminal_or_a_request_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        feed(command(&["--side", "both"]).envs(variables), b"").stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn a_failed_save_or_load_harms_neither_the_file_nor_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("notes.txt"), "buy milk").unwrap();
    std::fs::write(path("bad.pgn"), "[Event \"?\"]\n\n1. e4 e5\n2. Ke3 *\n").unwrap();
    let (notes, bad, missing) = (path("notes.txt"), path("bad.pgn"), path("no/such.pgn"));
    let input = format!("d4\nsave\nsave {notes}\nsave {missing}\nload {missing}\nload {bad}\nboard\n");
    let refusals = ["Name the file", "other than PGN", "cannot save", "cannot read", "line 4: 'Ke3' is illegal"];
    assert_shows(&two_people("chess", &[], &input), &[&refusals[..], &["Last move: 1. d4"]].concat());
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "buy milk");
}

#[cfg(unix)]
#[test]
fn a_file_that_a_match_holds_is_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().lock().unwrap();
    assert_shows(&two_people("chess", &[], &format!("save {}\n", file.path().display())), &["another run is writing"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_saved_game_whole() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let saved = format!("[Event \"{}\"]\n\n1. e4 *\n\n", "a".repeat(480));
    std::fs::write(&path, &saved).unwrap();
    // No file may grow beyond 512 bytes.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" play --side both", env!("CARGO_BIN_EXE_khanjar")]);
    let output =
        feed(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), format!("d4\nsave {}\n", path.display()).as_bytes());
    assert_shows(&String::from_utf8_lossy(&output.stdout), &["cannot save"]);
    assert_eq!((std::fs::read_to_string(&path).unwrap(), folder.path().read_dir().unwrap().count()), (saved, 1));
}

#[test]
fn bytes_that_are_no_text_do_not_end_the_session() {
    let output = feed(&mut command(&["--side", "both"]), b"\xff\xc3(\ne4\n");
    assert_shows(&String::from_utf8_lossy(&output.stdout), &["is no move", "White plays e4"]);
    assert_shows(&String::from_utf8_lossy(&output.stderr), &["warning: standard input is not valid UTF-8"]);
}

#[test]
fn a_game_saved_in_windows_1252_loads_with_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"[Event \"Jos\xe9\"]\r\n\r\n1. e4 {tr\xe8s bien} e5 *\r\n").unwrap();
    let path = file.path().display();
    let output = feed(&mut command(&["--side", "both"]), format!("load {path}\n").as_bytes());
    assert_shows(&String::from_utf8_lossy(&output.stdout), &["Loaded", "Last move: 1... e5"]);
    assert_shows(&String::from_utf8_lossy(&output.stderr), &[&format!("warning: {path} is not valid UTF-8")]);
}

#[test]
fn a_flag_that_cannot_apply_is_refused() {
    for (flags, cause) in [
        ("--variant jetan --side white", "choose black, orange, both or none"),
        ("--level 9", "the levels are 1 to 8"),
        ("--time soon", "a number of seconds"),
        ("--stakes", "Chess has none"),
        ("--first black", "chosen at random"),
    ] {
        let output = feed(&mut command(&flags.split(' ').collect::<Vec<_>>()), b"");
        assert!(!output.status.success());
        assert_shows(&String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}

#[test]
fn a_configured_game_is_explained_from_its_rules() {
    assert_shows(&two_people("3check", &[], "e4\nf5\nQh5\n"), &["White may castle either way and has 2 of its checks"]);
    assert_shows(
        &two_people("antichess", &[], "e4\nd5\ne5\nrules\n"),
        &["White must capture", "White wins when it has no piece left"],
    );
    assert_shows(&two_people("kingofthehill", &[], "rules\n"), &["(King) to one of: d4 e4 d5 e5."]);
}

#[test]
fn rules_tells_what_an_open_board_hides() {
    let palace = "    . * .\n    * K *\n    . * .\n";
    assert_shows(
        &two_people("minixiangqi", &[], "rules k\nrules c\n"),
        &["keeps to c1 to e3", palace, "jumping one piece"],
    );
    assert_shows(&two_people("rifle", &[], "rules r\n"), &["captures without leaving its square"]);
}

#[test]
fn a_child_of_jetan_sets_its_own_prices() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("prices.ini");
    std::fs::write(&file, "[highstakes:jetan]\npiecePrices = p:5 c:100 q:100\n").unwrap();
    let flags = ["--variants", file.to_str().unwrap(), "--stakes", "--fen", "9c/10/10/10/4q5/4P5/10/10/Q9/C9"];
    assert_shows(&two_people("highstakes", &flags, "e5e6\n"), &["Orange owes 100.", "Black wins"]);
}

#[test]
fn redo_restores_what_undo_took_until_another_move_is_made() {
    let text = two_people("chess", &[], "e4\ne5\nundo\nundo\nredo\nredo\nredo\nhistory\nundo\nc5\nredo\nfen\n");
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_shows(&text, &["Redone", "Redone", "Nothing has been", "1. e4 e5", "Nothing has been", fen]);
    assert_shows(&two_people("chess", &[], "resign\nundo\nredo\n"), &["Taken back", "Black wins: resignation"]);

    let text = transcript(&["--level", "1"], "e4\nfen\nundo\nredo\nfen\n");
    let fens: Vec<_> = text.lines().filter(|line| line.contains(" w KQkq ")).collect();
    assert_eq!((fens.len(), fens[0], text.matches("Black plays").count()), (2, fens[1], 1));
}

#[test]
fn history_numbers_the_moves_from_a_position_that_is_set_up() {
    let text =
        two_people("chess", &[], "fen 8/8\nfen 4k3/8/8/8/8/8/8/R3K3 b - - 0 7\nhistory\nKd7\nRa2\nKd6\nhistory\n");
    assert_eq!(text.matches("Set up.").count(), 1);
    assert_shows(&text, &["No move has been made", "history\n7... Kd7\n8. Ra2 Kd6"]);
}

#[test]
fn a_script_starts_new_games_and_quits_without_a_question() {
    let text = two_people("chess", &[], "e4\nflip\nnew\nd4\nnew nonsense\nnew janus\nj4\nquit\n");
    let flipped = ["h  g  f  e", "A new game", "h  g  f  e", "1. d4"];
    assert_shows(&text, &[&flipped[..], &["no variant 'nonsense'", "Janus Chess", "plays j4"]].concat());
    assert!(text.ends_with("Black> quit\n"));
}

#[test]
fn the_level_can_change_during_a_game() {
    let text = transcript(&[], "level\nlevel 9\nlevel 5\nnew\n");
    assert_shows(&text, &["plays at level 3", "the levels are 1 to 8", "plays at level 5", "Khanjar at level 5"]);
}

#[test]
fn a_tilde_is_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    let variables = ["HOME", "USERPROFILE"].map(|name| (name, home.path()));
    let output = feed(command(&["--side", "both"]).envs(variables), b"e4\nsave ~/a.pgn\nnew\nload ~/a.pgn\n");
    assert_shows(&String::from_utf8_lossy(&output.stdout), &["Saved", "Loaded", "Last move: 1. e4"]);
    assert!(home.path().join("a.pgn").is_file());
}

#[test]
fn the_only_game_of_a_file_is_the_default() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = ["--variants", file.path().to_str().unwrap()];
    let title = |more: &[&str]| transcript(&[&flags, more].concat(), "").lines().next().unwrap().to_owned();
    std::fs::write(&file, "[mine:chess]\ntitle = Mine\n").unwrap();
    assert_eq!([title(&[]), title(&["--variant", "chess"])], ["Mine", "Chess"]);
    std::fs::write(&file, "[mine:chess]\n[yours:chess]\n").unwrap();
    assert_eq!(title(&[]), "Chess");
    std::fs::write(&file, "[mine:chess]\nmaxFile = 99\n").unwrap();
    assert_shows(&String::from_utf8_lossy(&feed(&mut command(&flags), b"").stderr), &["error:", "mine is skipped"]);
}
