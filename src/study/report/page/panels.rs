//! What each section of the page shows of one game.

use maud::{Markup, html};

use super::board;
use super::chart::{self, Axis, BarRow, IntervalRow, Plot};
use crate::arena::statistics::Estimate;
use crate::study::report::findings::findings;
use crate::study::report::tables::{self, TextTable};
use crate::study::report::words::{self, PERCENT};
use crate::study::settings::MIN_GAMES;
use crate::study::wdl::WdlCounts;
use crate::study::{Study, start_games};

const COLORS: [&str; 2] = ["#17727a", "#b4531a"];
/// The most columns of a histogram.
const COLUMNS: usize = 30;

pub struct Panel<'a> {
    pub study: &'a Study,
    pub color: &'static str,
    number: usize,
    /// Every study of the page. Their plots share their axes.
    all: &'a [Study],
}

impl<'a> Panel<'a> {
    pub fn for_each(all: &'a [Study]) -> impl Iterator<Item = Self> {
        all.iter().zip(COLORS).enumerate().map(move |(number, (study, color))| Self { study, color, number, all })
    }

    pub fn findings(&self) -> Markup {
        html! {
            .pair {
                .card { ul.findings { @for finding in findings(self.study) { li { (finding) } } } }
                .card {
                    (board::diagram(&self.study.start, &format!("start{}", self.number)))
                    p.key { @for piece in &self.study.game().pieces { span { b { (piece.symbol) } " " (piece.name) } } }
                }
            }
        }
    }

    pub fn balance(&self) -> Markup {
        let title = format!("{}'s score", words::capitalised(words::players(self.study)[0]));
        html! {
            .pair {
                (self.by_depth(&title, WdlCounts::score, [40.0, 60.0], Some(50.0)))
                (self.by_depth("Drawn games", WdlCounts::draw_rate, [0.0, 20.0], None))
            }
        }
    }

    /// One share for all the games and for each depth, on an axis that holds at least `span`.
    fn by_depth(
        &self,
        title: &str,
        share: fn(&WdlCounts) -> Option<Estimate>,
        span: [f64; 2],
        even: Option<f64>,
    ) -> Markup {
        let rows = |study: &Study| {
            let levels =
                study.results.levels.map(|level| (format!("{} nodes a move", words::grouped(level.nodes)), level.wdl));
            let rows =
                [("All".to_owned(), study.results.all)].into_iter().chain(levels).map(|(name, wdl)| IntervalRow {
                    label: format!("{name}, {}", words::games(wdl.games())),
                    estimate: share(&wdl).map(|share| PERCENT.scaled(share)),
                    text: PERCENT.interval(share(&wdl)),
                });
            rows.collect()
        };
        self.intervals(title, rows, (span, "%"), even)
    }

    pub fn endings(&self) -> Markup {
        let results = &self.study.results;
        let [first, second] = words::players(self.study)
            .map(|player| format!("{} wins", words::capitalised(player.trim_start_matches("the "))));
        let rows = results.endings.iter().map(|(reason, wdl)| BarRow {
            label: reason.to_string(),
            parts: [wdl.wins, wdl.draws, wdl.losses].map(|games| results.per_game(games).unwrap_or(0.0)),
            text: tables::share(self.study, wdl.games()),
        });
        let legend = [(first.as_str(), self.color), ("Draw", "#bdb5a6"), (second.as_str(), chart::INK)];
        self.if_enough(
            html! { .pair { (chart::stacked_bars("Endings", &rows.collect::<Vec<_>>(), legend)) (table(&tables::endings(self.study))) } },
        )
    }

    pub fn length_and_branching(&self) -> Markup {
        self.if_enough(html! { .pair { (self.lengths()) (self.branching()) } })
    }

    fn lengths(&self) -> Markup {
        let longest = self.all.iter().map(|study| study.results.longest()).max().unwrap_or(0);
        let width = (longest + 1).div_ceil(COLUMNS);
        let percents =
            |study: &Study| study.results.length_shares(width).iter().map(|share| 100.0 * share).collect::<Vec<_>>();
        let x = Axis::spanning([0, (longest / width + 1) * width].map(|moves| moves as f64), "");
        let y = Axis::spanning(self.all.iter().flat_map(percents).chain([0.0]), "%");
        Plot { x, y, x_label: "moves" }.histogram("Length of a game", &percents(self.study), width as f64, self.color)
    }

    fn branching(&self) -> Markup {
        let curves: Vec<_> = self.all.iter().map(|study| study.activity.branching_over_time()).collect();
        let x = Axis::spanning(curves.iter().map(|curve| curve.len() as f64).chain([0.0]), "");
        let y = Axis::spanning(curves.iter().flatten().copied().chain([0.0]), "");
        Plot { x, y, x_label: "move" }.curve("Legal moves, on average", &curves[self.number], self.color)
    }

    pub fn values(&self) -> Markup {
        let Study { values, .. } = self.study;
        let game = self.study.game();
        let Some(unit) = values.unit else {
            return note(&words::no_values(self.study));
        };
        let rows = |study: &Study| {
            let rows = study.values.pieces().map(|(kind, estimate)| IntervalRow {
                label: study.game().piece(kind).name.clone(),
                estimate,
                text: words::value(study, kind, estimate),
            });
            rows.collect()
        };
        let title = format!("With the {} as 1, in {}", game.piece(unit).name, game.title);
        html! {
            @if let Some(warning) = words::unit_mismatch(self.all) { (note(&warning)) }
            .pair {
                (self.intervals(&title, rows, ([0.0, 1.0], ""), Some(0.0)))
                @if let Some(lines) = values.ini_lines(game) {
                    figure.card {
                        figcaption { "For variants.ini" }
                        pre { (lines) }
                        p { "Paste these into the game's section, and the engine plays with these values." }
                    }
                }
            }
        }
    }

    pub fn activity(&self) -> Markup {
        let rules = tables::rules(self.study);
        let rules = if rules.rows.is_empty() { note("This game has no special rules.") } else { table(&rules) };
        self.if_enough(html! { .pair { (table(&tables::pieces(self.study))) (rules) } })
    }

    pub fn heat_maps(&self) -> Markup {
        let (board, activity) = (&self.study.game().geometry, &self.study.activity);
        self.if_enough(html! {
            .pair {
                (board::heat_map(board, "Where pieces move to", &activity.arrivals, self.color))
                @if activity.deaths.iter().any(|&deaths| deaths > 0) {
                    (board::heat_map(board, "Where pieces die", &activity.deaths, self.color))
                }
            }
        })
    }

    pub fn first_moves(&self) -> Markup {
        table(&tables::first_moves(self.study))
    }

    pub fn example(&self) -> Markup {
        let start_games::StudiedGame { record, outcome, level } = &self.study.example;
        let game = self.study.game();
        let result = outcome.winner.map_or("Draw".to_owned(), |winner| format!("{} wins", game.side_name(winner)));
        let nodes = words::grouped(self.study.results.levels[*level].nodes);
        let starter = game.side_name(record.start().side());
        let caption = format!("{starter} starts. {result}: {}. Played at {nodes} nodes a move.", outcome.reason);
        board::viewer(record, &format!("game{}", self.number), &caption)
    }

    fn intervals(
        &self,
        title: &str,
        rows: impl Fn(&Study) -> Vec<IntervalRow>,
        (span, suffix): ([f64; 2], &'static str),
        even: Option<f64>,
    ) -> Markup {
        let ends = self.all.iter().flat_map(&rows).filter_map(|row| row.estimate).flat_map(|it| [it.low, it.high]);
        chart::intervals(title, &rows(self.study), Axis::spanning(ends.chain(span), suffix), even, self.color)
    }

    fn if_enough(&self, figures: Markup) -> Markup {
        if self.study.results.all.is_enough() {
            figures
        } else {
            note(&format!("Too few games: this takes at least {MIN_GAMES}."))
        }
    }
}

pub fn table(table: &TextTable) -> Markup {
    html! {
        .card.scroll {
            table {
                thead { tr { @for heading in &table.headings { th scope="col" { (heading) } } } }
                tbody { @for row in &table.rows { tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
            }
        }
    }
}

fn note(text: &str) -> Markup {
    html! { .card { (text) } }
}
