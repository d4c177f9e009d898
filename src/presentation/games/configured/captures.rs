//! What a move does to other pieces: forced captures, blasts, petrifying, immunity and flips.

use khanjar_rules::Description;
use khanjar_rules::games::configured::{Enclosing, Role, Ruleset};

use super::words::{cast, say};

pub fn explain(game: &Description, rules: &Ruleset) -> Vec<Option<String>> {
    let (config, cast) = (&rules.config, |role| cast(game, rules, role));
    let spared = if rules.pawn().is_some() { " but the pawns" } else { "" };
    vec![
        say(config.must_capture, "A side that can capture must do so."),
        config.blast.then(|| format!("A capture explodes: it removes the capturer too, and every neighbour{spared}.")),
        cast(Role::BlastImmune).filter(|_| config.blast).map(|kinds| format!("These survive a blast: {kinds}.")),
        say(config.blast && config.blast_petrifies, "The neighbours leave walls."),
        say(
            config.blast && config.extinction.pseudo_royal,
            "A side may not blow up its own king. Blowing up the other wins, even out of check. Kings that touch \
             cannot be checked.",
        ),
        cast(Role::Petrifies).map(|kinds| format!("These turn into walls when they capture: {kinds}.")),
        cast(Role::MutuallyImmune).map(|kinds| format!("These cannot capture their own kind: {kinds}.")),
        config.flips.map(|rule| flips(rule).to_owned()),
    ]
}

fn flips(rule: Enclosing) -> &'static str {
    match rule {
        Enclosing::Reversi => "A piece that lands flips each line of enemies that ends in a friend: they change sides.",
        Enclosing::Quadwrangle => {
            "A piece that lands flips the enemies beside it: they change sides. A drop does so only beside a friend."
        }
        _ => "A piece that lands flips the enemies beside it: they change sides.",
    }
}
