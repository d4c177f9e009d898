//! Networks and games that serve other rules than their own.

use crate::outcome::{assert_has, error, report};
use crate::{Sandbox, TINY};

/// With a network of the tiny game that is unlike the one that the game comes with.
fn trained() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 40 --nodes 1 --out a.games");
    sandbox.run("fit --eval hand-made --epochs 60 --out a.net a.games");
    sandbox
}

/// The messages and the last line of `eval` in a changed game.
fn evaluation(sandbox: &Sandbox, ini: &str, file: &str) -> (String, String) {
    sandbox.write("other.ini", ini);
    let options = format!("setoption name UCI_Variant value tiny\nsetoption name EvalFile value {file}");
    let answer = sandbox.ask("other.ini", &format!("{options}\nposition fen 1k1r/pp2/4/2PP/RK1R w\neval"));
    let messages: Vec<_> = answer.lines().filter(|line| line.starts_with("info")).collect();
    (messages.concat(), answer.lines().last().unwrap().to_owned())
}

#[test]
fn a_network_survives_every_change_that_leaves_its_inputs_alone() {
    let sandbox = trained();
    let own = evaluation(&sandbox, TINY, "a.net");
    assert_ne!(own, evaluation(&sandbox, TINY, "<empty>"));
    for ini in [
        TINY.replace("rk1r/pppp/4/PPPP/RK1R", "r1kr/pppp/4/PPPP/R1KR"),
        format!("{TINY}stalemateValue = loss\nnMoveRule = 20"),
        TINY.replace("promotionPieceTypes = r", "promotionPieceTypes = -"),
        // The rook is now the last kind of piece.
        TINY.replace("rook = r", "customPiece1 = r:R"),
    ] {
        assert_eq!(evaluation(&sandbox, &ini, "a.net"), own, "{ini}");
    }
    for ini in [
        TINY.replace("rook = r", "customPiece1 = r:R2"),
        format!("{TINY}knight = n"),
        format!("{TINY}mustCapture = true"),
        format!("{TINY}pieceDrops = true\ncapturesToHand = true"),
        TINY.replace("promotionRank = 5", "promotionRank = 4"),
    ] {
        let (message, found) = evaluation(&sandbox, &ini, "a.net");
        assert_has(&message, "other rules of tiny");
        assert_eq!(found, evaluation(&sandbox, &ini, "<empty>").1);
    }
}

#[test]
fn a_fit_starts_from_the_network_of_a_related_game_and_takes_its_games() {
    let sandbox = trained();
    let ini = format!("{TINY}[horsed:tiny]\nknight = n\nstartFen = rknr/pppp/4/PPPP/RKNR w - - 0 1");
    sandbox.write("tiny.ini", &ini);
    let horsed = |arguments: &str| {
        let mut command = sandbox.khanjar();
        command.args(arguments.split(' ')).args(["--variants", "tiny.ini", "--variant", "horsed"]);
        command
    };
    assert_has(&error(&mut horsed("fit --out b.net a.games")), "made for tiny");
    assert_has(&error(&mut horsed("selfplay --eval a.net --games 1 --out b.games")), "made for tiny");

    // One epoch is one step, so its loss is that of the network to start from.
    let first_loss = |output: String| output.split_once("training loss ").unwrap().1[..8].to_owned();
    let own = first_loss(sandbox.run("fit --eval a.net --epochs 1 --out b.net a.games"));
    let [adapted, general] = ["--eval a.net ", ""]
        .map(|eval| first_loss(report(&mut horsed(&format!("fit --related {eval}--epochs 1 --out b.net a.games")))));
    assert!(adapted == own && general != own, "{own} {adapted} {general}");
    assert_has(&report(&mut horsed("train --eval a.net --minutes 0.005")), "games");
    assert_has(
        &error(sandbox.khanjar().args("train --variant shako --eval a.net --minutes 1".split(' '))),
        "made for tiny",
    );
}
