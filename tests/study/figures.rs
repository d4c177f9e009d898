//! The figures agree with one another and with what is known.

use serde_json::Value;

use crate::Sandbox;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn sum(list: &Value, field: &str) -> f64 {
    list.as_array().unwrap().iter().map(|item| number(&item[field])).sum()
}

#[test]
fn a_missing_rook_shows_whoever_starts() {
    let figures = Sandbox::new().figures("--variant rigged --compare rigged-black-starts --games 40 --nodes 100");
    let other = &figures["compare"];
    assert_eq!([&figures["first_player"], &other["first_player"]], ["White", "Black"]);
    assert!(number(&figures["score"]["high"]) < 0.5, "{}", figures["score"]);
    assert!(number(&other["score"]["low"]) > 0.5, "{}", other["score"]);
}

/// The engine is told that a knight is the strongest piece and a queen weaker than a rook.
#[test]
fn values_come_from_results_and_not_from_the_engines_weights() {
    let sandbox =
        Sandbox::with("[misled:losalamos]\npieceValueMg = n:1600 r:1300 q:1200\npieceValueEg = n:1600 r:1300 q:1200");
    let figures = sandbox.figures("--variant misled --games 2000 --nodes 10");
    let pieces = figures["pieces"].as_array().unwrap();
    let value = |name| number(&pieces.iter().find(|piece| piece["name"] == name).unwrap()["value"]["estimate"]);
    let values = ["Pawn", "Knight", "Rook", "Queen"].map(value);
    assert!(values.is_sorted(), "{values:?}");
}

#[test]
fn the_counts_of_every_built_in_game_add_up_and_its_example_replays() {
    for name in ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai"] {
        let figures = Sandbox::new().figures(&format!("--variant {name} --games 6 --nodes 10"));
        assert_eq!(["wins", "draws", "losses"].map(|field| number(&figures[field])).iter().sum::<f64>(), 6.0);
        assert_eq!([sum(&figures["by_depth"], "games"), sum(&figures["endings"], "games")], [6.0; 2]);
        let kills = sum(&figures["pieces"], "kills");
        assert!(kills > 0.0);
        assert_eq!([sum(&figures["pieces"], "deaths"), sum(&figures["squares"], "deaths")], [kills; 2]);
        assert_eq!(figures["first_moves"].as_array().unwrap().len(), 5);

        let example = &figures["example"];
        let mut game = khanjar::Game::from_fen(name, example["start"].as_str().unwrap()).unwrap();
        example["moves"].as_array().unwrap().iter().for_each(|mv| game.play(mv.as_str().unwrap()).unwrap());
        assert_eq!(game.ending().unwrap().result(), example["result"], "{name}");
    }
}

#[test]
fn the_seed_alone_decides_the_figures() {
    let run = |flags| Sandbox::new().figures(&format!("--variant gardner --games 40 --nodes 20 {flags}"));
    let alone = run("--threads 1");
    assert_eq!(alone, run("--threads 3"));
    assert_ne!(alone["pieces"], run("--seed 2")["pieces"]);
}

#[test]
fn too_few_games_give_no_figure() {
    let (sandbox, flags) = (Sandbox::new(), "--variant gardner --games 5 --nodes 20");
    let figures = sandbox.figures(flags);
    for path in ["/score", "/draw_rate", "/length/median", "/legal_moves/mean", "/values/ini", "/pieces/0/value"] {
        assert_eq!(figures.pointer(path), Some(&Value::Null), "{path}");
    }
    let summary = sandbox.study(flags);
    assert!(summary.contains("Too few games") && summary.matches('%').count() == 1, "{summary}");
    assert!(!sandbox.read("study-gardner.html").contains("Where pieces die"));
}

#[test]
fn a_dead_rule_is_named() {
    let sandbox = Sandbox::with("[pawnless:chess]\nstartFen = r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
    let summary = sandbox.study("--variant pawnless --games 30 --nodes 10");
    assert!(summary.contains("“en passant” was never possible in 30 games"), "{summary}");
    assert!(!summary.contains("“castling” was never possible"), "{summary}");
}

#[test]
fn a_game_that_no_rule_ends_is_stopped() {
    // Without a goal, which nobody can reach, it would be drawn at once as a dead position.
    let rules = "maxFile = 3\nmaxRank = 3\nking = -\nfers = f\nnMoveRule = 0\nnFoldRule = 0\nconnectN = 3";
    let sandbox = Sandbox::with(&format!("[endless]\n{rules}\nstartFen = 1f1/3/F2 w - - 0 1"));
    let figures = sandbox.figures("--variant endless --games 1 --nodes 1");
    assert_eq!(figures["endings"][0]["reason"], "stopped after 500 moves");
}

const SMALL_GAMES: &str = "
[bishopless:gardner]
startFen = rn1qk/ppppp/5/PPPPP/RN1QK w - - 0 1
promotionPieceTypes = q

[promoting:bishopless]
promotionPieceTypes = qb

[knights:gardner]
startFen = nnnrk/npppn/5/NPPPN/NNNRK w - - 0 1

[renamed:gardner]
pieceNames = p:Ant n:Bee b:Cat r:Dog q:Elk
";

fn piece<'a>(figures: &'a Value, name: &str) -> &'a Value {
    figures["pieces"].as_array().unwrap().iter().find(|piece| piece["name"] == name).unwrap()
}

#[test]
fn only_a_piece_that_can_occur_gets_a_value() {
    let sandbox = Sandbox::with(SMALL_GAMES);
    let figures = sandbox.figures("--variant bishopless --compare promoting --games 2500 --nodes 5");
    assert_eq!(piece(&figures, "Bishop")["value"], Value::Null);
    assert!(!figures["values"]["ini"].as_str().unwrap().contains("b:"));
    assert!(number(&piece(&figures["compare"], "Bishop")["value"]["low"]) > 0.0);

    let summary = sandbox.study("--variant bishopless --games 30 --nodes 5");
    assert!(summary.contains("No Bishop was ever on the board") && summary.matches("Bishop").count() == 1, "{summary}");
}

#[test]
fn compared_games_have_one_unit_or_are_not_set_side_by_side() {
    let sandbox = Sandbox::with(SMALL_GAMES);
    let run = |flags| sandbox.figures(&format!("{flags} --games 1500 --nodes 10"));
    assert_eq!(run("--variant knights")["values"]["unit"], "Knight");
    let both = run("--variant gardner --compare knights");
    for figures in [&both, &both["compare"]] {
        assert_eq!(figures["values"]["unit"], "Pawn");
        assert_eq!(piece(figures, "Pawn")["value"]["estimate"], 1.0);
    }

    let summary = sandbox.study("--variant gardner --compare renamed --games 600 --nodes 10");
    assert!(summary.contains("values do not compare") && !summary.contains("\nValue "), "{summary}");
    assert!(sandbox.read("study-gardner-renamed.html").contains("values do not compare"));
}
