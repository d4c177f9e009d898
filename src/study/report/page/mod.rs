//! The report as one HTML page that needs no other file.
//!
//! `maud` escapes whatever is spliced into a template. Only the two constant files below go in as they are.

mod board;
mod chart;
mod panels;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use panels::Panel;

use super::{tables, words};
use crate::study::Study;

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("viewer.js");

/// A heading, how to read what follows, and what draws that for each game.
type PageSection<'a> = (&'static str, &'static str, fn(&Panel<'a>) -> Markup);

fn sections<'a>() -> [PageSection<'a>; 8] {
    [
        (
            "Is it fair?",
            "A win counts 1 and a draw a half, so 50% is even. A dot is what was measured, and its band the 95% interval. \
         A figure that drifts as the search deepens is likely to drift further with strong players.",
            Panel::balance,
        ),
        ("How does it end?", "Every game was played out: none was given up or agreed drawn.", Panel::endings),
        (
            "How long is it, and how much is there to think about?",
            "A move here is one turn of each side. Legal moves are followed for as long as enough games go on.",
            Panel::length_and_branching,
        ),
        (
            "What are the pieces worth?",
            "Pieces were taken off the board at random, and the uneven armies played on. These values best explain who won. \
         Those games count in no other figure.",
            Panel::values,
        ),
        (
            "Does everything earn its place?",
            "The counts are for both sides together. A rule that nobody uses, or a piece that seldom moves, may not be missed.",
            Panel::activity,
        ),
        (
            "Where is it fought?",
            "The deeper the colour, the more often. Point at a square for its share.",
            Panel::heat_maps,
        ),
        (
            "How should one begin?",
            "The engine's choices after one long search, best first, each with its evaluation. \
         Beside each is the first player's score in the games that began with it.",
            Panel::first_moves,
        ),
        ("One game", "Step through it with the buttons or the arrow keys, or pick a move.", Panel::example),
    ]
}

pub fn page(studies: &[Study]) -> String {
    let titles: Vec<_> = studies.iter().map(|study| study.game().title.as_str()).collect();
    let title = titles.join(" against ");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "A study of " (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (title) }
                    p { "What the engine found by playing against itself. Brackets hold 95% intervals." }
                }
                @if studies.len() > 1 { (panels::table(&tables::overview(studies))) }
                (for_each_game(studies, Panel::findings))
                @for (heading, advice, draw) in sections() {
                    section { h2 { (heading) } p { (advice) } (for_each_game(studies, draw)) }
                }
                footer {
                    @for study in studies { (study.game().title) ": " (words::effort(study)) ". " }
                    "Made by Khanjar " (env!("CARGO_PKG_VERSION")) ". Its searches here are short, so the figures \
                     describe quick play, and the intervals allow for chance alone."
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

fn for_each_game<'a>(studies: &'a [Study], draw: fn(&Panel<'a>) -> Markup) -> Markup {
    html! {
        .games {
            @for panel in Panel::for_each(studies) {
                div style={ "--accent: " (panel.color) } {
                    @if studies.len() > 1 { h3 { (panel.study.game().title) } }
                    (draw(&panel))
                }
            }
        }
    }
}
