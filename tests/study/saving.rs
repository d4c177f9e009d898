//! The games of a study as PGN.

use std::fs;

use crate::Sandbox;

#[test]
fn uneven_armies_have_no_more_pieces_than_the_game() {
    let (sandbox, flags) = (Sandbox::new(), "--variant shogi --games 12 --nodes 1 --threads 1 --pgn games");
    assert_eq!(sandbox.figures(flags), sandbox.figures(&format!("{flags} --resume")));
}

#[test]
fn a_study_that_is_resumed_plays_the_rest_and_gives_the_same_figures() {
    let sandbox = Sandbox::new();
    for variant in ["gardner", "minishogi"] {
        let flags = format!("--variant {variant} --games 40 --nodes 5 --threads 1");
        let figures = sandbox.figures(&flags);
        assert_eq!(sandbox.figures(&format!("{flags} --pgn {variant}")), figures);
        let games = sandbox.read(variant);
        assert!((70..=80).contains(&games.matches("[Event \"Khanjar study\"]").count()));

        fs::write(sandbox.0.path().join(variant), &games[..games.len() * 3 / 4]).unwrap();
        assert_eq!(sandbox.figures(&format!("{flags} --pgn {variant} --resume")), figures);
        assert_eq!(sandbox.read(variant).matches("[Event").count(), games.matches("[Event").count());
        for (change, cause) in [("", "not empty"), (" --resume --seed 2", "the Seed")] {
            let refusal = sandbox.run(&format!("{flags} --pgn {variant}{change}")).stderr;
            assert!(String::from_utf8(refusal).unwrap().contains(cause));
        }
    }
}
