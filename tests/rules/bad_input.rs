//! What is wrong with a FEN or a move is named, and what can be mended is.

use khanjar::Game;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const GAMES: [&str; 6] = ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai"];

/// Maetakai's board with these two ranks at the bottom, and the north's Emperor at home.
fn diamond(bottom: &str) -> String {
    format!("*****e*****/****3****/***5***/**7**/*9*/11/*9*/**7**/***5***/{bottom}")
}

#[test]
fn an_invalid_fen_is_refused_with_its_cause() {
    for (game, fen, cause) in [
        ("chess", " ", "empty"),
        ("chess", "4k3/8/8/8/8/8/4K3", "7 ranks"),
        ("chess", "4k3/8/8/8/8/8/9/4K3", "rank 2 of the FEN has 9 squares"),
        ("chess", "4k3/8/8/8/8/8/99999999999999999999999/4K3", "rank 2"),
        ("janus", "4k3/8/8/8/8/8/8/4K3", "10 files"),
        ("chess", "4k3/8/8/8/8/8/8/J3K3", "'J' is no piece"),
        ("chess", "4k3/8/8/8/8/8/8/é3K3", "'é' is no piece"),
        ("chess", "4k3/8/8/8/8/8/8/*3K3", "a1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 x", "side to move is 'x'"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w Z", "'Z' is no right"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e9", "'e9'"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counter '-1'"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 more", "'more'"),
        ("chess", "8/8/8/8/8/8/8/4K3", "Black has 0 pieces of the type King"),
        ("chess", "4k3/8/8/8/8/8/8/K3K3", "White has 2 pieces of the type King"),
        ("chess", "P3k3/8/8/8/8/8/8/4K3", "cannot stand on a8"),
        ("chess", "4k3/8/8/8/8/8/8/K3R3 w", "not to move is in check"),
        ("chess", "8/8/8/8/8/8/8/Kk6 w", "not to move is in check"),
        ("sissastyle", "10/10/10/10/10/10/10/4S5/10/k8K w", "not to move is in check"),
        ("jetan", "9c/9q/10/10/10/10/10/10/QQ8/C9", "2 pieces of the type Princess"),
        ("jetan", "9c/9q/10/10/10/10/10/10/Q9/C9 w E", "'E' is no right"),
        ("maetakai", &diamond("****3****/J****E*****"), "a1, which is not on the board"),
        ("maetakai", &diamond("****E2****/*****E*****"), "2 pieces of the type Emperor"),
    ] {
        let error = Game::from_fen(game, fen).err().unwrap_or_else(|| panic!("{fen} was accepted")).to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_fen_is_read_as_people_paste_it() {
    let clean = "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1";
    let spaced = clean.replace('/', " / ");
    for pasted in [format!("[FEN \"{clean}\"]"), format!("`{clean}`"), format!(" “{clean}”; "), spaced] {
        assert_eq!(Game::from_fen("chess", &pasted).unwrap().fen(), clean, "{pasted}");
    }
}

#[test]
fn the_files_of_the_usual_rooks_are_rights_to_castle() {
    for (game, board, files) in
        [("chess", "r3k2r/8/8/8/8/8/8/R3K2R", "Ha"), ("janus", "r3k4r/10/10/10/10/10/10/R3K4R", "Ja")]
    {
        let [by_file, by_wing] =
            [files, "Kq"].map(|rights| Game::from_fen(game, &format!("{board} w {rights}")).unwrap().fen());
        assert_eq!(by_file, by_wing);
    }
}

#[test]
fn what_the_board_contradicts_is_dropped() {
    for (game, board, given, kept) in [
        ("chess", "r3k3/8/8/8/8/8/8/R2K3R", "w KQkq -", "w q -"),
        ("chess", "4k3/8/8/3p4/8/8/8/4K3", "w - d6", "w - -"),
        ("chess", "4k3/8/8/4P3/8/8/8/4K3", "w - d6", "w - -"),
        ("chess", "4k3/8/3n4/3pP3/8/8/8/4K3", "w - d6", "w - -"),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "w - d6"),
        ("janus", "4k5/10/10/K6Ppr/10/10/10/10", "w - i6", "w - -"),
        ("jetan", "9c/9q/10/10/10/10/10/10/Q9/C9", "w Qq e4", "w Qq -"),
        ("maetakai", &diamond("****3****/*****H*****"), "w Ee -", "w e -"),
    ] {
        assert_eq!(Game::from_fen(game, &format!("{board} {given} 0 1")).unwrap().fen(), format!("{board} {kept} 0 1"));
    }
}

/// `text` with a few of its letters replaced, doubled or left out.
fn garbled(text: &str, rng: &mut ChaCha8Rng) -> String {
    let mut letters: Vec<_> = text.chars().collect();
    let strays: Vec<_> = text.chars().chain("09*+-,/ é".chars()).collect();
    for _ in 0..rng.random_range(1..3) {
        let at = rng.random_range(0..letters.len());
        let replacement = [*strays.choose(rng).unwrap(), letters[at]];
        letters.splice(at..=at, replacement.into_iter().take(*[0, 1, 1, 1, 2].choose(rng).unwrap()));
    }
    letters.into_iter().collect()
}

#[test]
fn a_garbled_fen_is_refused_or_gives_a_position_that_round_trips() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for name in GAMES {
        let start = Game::new(name).unwrap().fen();
        let accepted: Vec<_> = (0..300).filter_map(|_| Game::from_fen(name, &garbled(&start, &mut rng)).ok()).collect();
        assert!((1..300).contains(&accepted.len()), "{name}");
        for game in accepted {
            assert_eq!(Game::from_fen(name, &game.fen()).unwrap().legal_moves(), game.legal_moves());
        }
    }
}

#[test]
fn a_refused_move_leaves_the_position_as_it_was() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for name in GAMES {
        let mut game = Game::new(name).unwrap();
        for _ in 0..150 {
            let before = game.fen();
            let Some(legal) = game.legal_moves().choose(&mut rng).cloned() else { break };
            let text = garbled(&legal, &mut rng);
            if let Err(error) = game.play(&text) {
                assert!(error.to_string().contains(&format!("'{text}'")), "{error}");
                assert_eq!(game.fen(), before);
                game.play(&legal).unwrap();
            }
        }
    }
}
