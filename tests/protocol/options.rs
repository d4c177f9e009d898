//! The book, the chances, the limit of strength, and `eval`.

use std::collections::BTreeSet;

use crate::after;
use crate::client::Client;

const BOOK: &str = "\
1. h4 a5 2. Rh3 1-0
1. Na3 (1. d4) h5 0-1
[Variant \"janus\"]
1. j3 *
[Event \"torn\"]
1. Ke3 *
";

/// The search, which ends in its `bestmove`.
fn go(client: &mut Client, commands: &str) -> Vec<String> {
    client.send(commands);
    client.until("bestmove")
}

fn word_after(line: &str, key: &str, offset: usize) -> i64 {
    line.split(' ').skip_while(|&word| word != key).nth(offset).unwrap().parse().unwrap()
}

fn choices(client: &mut Client, moves: &str) -> Vec<String> {
    let mut choose =
        || go(client, &format!("position startpos moves {moves}\ngo depth 2")).pop().unwrap()[9..13].to_owned();
    (0..60).map(|_| choose()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn the_book_is_followed_in_its_own_game_and_only_in_play() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), BOOK).unwrap();
    let mut client = Client::uci("chess");
    let said = client.ask(&format!("setoption name BookFile value {}", file.path().display()));
    assert!(said.len() == 1 && said[0].contains("left out of the book of chess: 1; the first at line 6"), "{said:?}");
    assert_eq!(choices(&mut client, ""), ["b1a3", "h2h4"]);
    assert_eq!(choices(&mut client, "h2h4 a7a5"), ["h1h3"]);
    assert!(go(&mut client, "position startpos\ngo depth 2 searchmoves c2c3").pop().unwrap().contains("c2c3"));

    for option in ["OwnBook value false", "UCI_AnalyseMode value true"] {
        client.ask(&format!("setoption name OwnBook value true\nsetoption name {option}"));
        assert!(!choices(&mut client, "").iter().any(|mv| mv == "h2h4" || mv == "b1a3"), "{option}");
    }
    client.ask("setoption name UCI_AnalyseMode value false\nsetoption name UCI_Variant value janus");
    assert!(choices(&mut client, "").contains(&"j2j3".to_owned()));
    assert!(client.ask("setoption name BookFile value missing.pgn")[0].contains("cannot read missing.pgn"));
}

#[test]
fn the_chances_follow_the_score_and_the_game() {
    let chances = |variant, position| {
        let mut client = Client::uci(variant);
        assert!(!go(&mut client, "go depth 1").concat().contains("wdl"));
        let lines = go(&mut client, &format!("setoption name UCI_ShowWDL value true\nposition {position}\ngo depth 4"));
        let chances = [1, 2, 3].map(|offset| word_after(&lines[lines.len() - 2], "wdl", offset));
        assert_eq!(chances.iter().sum::<i64>(), 1000);
        chances
    };
    assert_eq!(chances("chess", "fen 6k1/5ppp/8/8/8/8/8/R3K3 w"), [1000, 0, 0]);
    for drawn in ["fen 7k/5Q2/6K1/8/8/8/8/8 b", "fen 7k/8/6K1/8/8/8/8/8 b"] {
        assert_eq!(chances("chess", drawn), [0, 1000, 0]);
    }
    assert!(chances("chess", "fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w")[2] > 900);
    assert!(chances("jetan", "startpos")[1] > 500 && chances("shogi", "startpos")[1] < 100);
}

#[test]
fn a_rating_limits_the_search_only_when_asked_to() {
    let mut client = Client::uci("janus");
    let mut nodes = |options: &str| {
        let lines = go(&mut client, &format!("{options}\nucinewgame\ngo nodes 50000"));
        word_after(&lines[lines.len() - 2], "nodes", 1)
    };
    assert_eq!(nodes("setoption name UCI_Elo value 1200"), 50_000);
    let weak = nodes("setoption name UCI_LimitStrength value true");
    assert!(weak < 1_500 && (2_000..40_000).contains(&nodes("setoption name UCI_Elo value 2400")));
    assert!(client.ask("setoption name UCI_Elo value 9000")[0].contains("UCI_Elo must be a whole number"));
}

#[test]
fn eval_speaks_for_white_in_both_protocols() {
    let pawns = |lines: Vec<String>| {
        after(&lines, "Final evaluation")[0].trim().split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    let board = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let mut client = Client::uci("chess");
    let by_side = ["w", "b"].map(|side| pawns(client.ask(&format!("position fen {board} {side}\neval"))));
    assert!(by_side.iter().all(|&pawns| pawns > 5.0), "{by_side:?}");
    assert_eq!(pawns(Client::xboard("normal").ask(&format!("setboard {board} w - - 0 1\neval"))), by_side[0]);
    assert_eq!(client.ask("position fen 8/8 w\neval").last().unwrap(), "info string there is no valid position");
}
