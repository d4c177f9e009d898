//! Plots as SVG. Each carries its own styles, so that it can be lifted out of the page.

use maud::{Markup, html};

use crate::arena::statistics::Estimate;

/// Small enough that the text can still be read when a telephone shrinks the plot.
const WIDTH: f64 = 420.0;
const MARGIN: f64 = 14.0;
const HEADING: f64 = 34.0;
const ROW: f64 = 42.0;
const AXIS: f64 = 44.0;
const PLOT_HEIGHT: f64 = 170.0;
/// Room for the numbers left of a plot.
const GUTTER: f64 = 44.0;
/// About as many characters as fit across a plot, in plain type and in bold.
const LINE_CHARACTERS: usize = 54;
const TITLE_CHARACTERS: usize = 44;

pub const INK: &str = "#29241e";
pub const FAINT: &str = "#6f675c";
pub const GRID: &str = "#e7e1d6";

/// An axis that ends on round numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    suffix: &'static str,
}

impl Axis {
    /// The shortest axis that holds `values`, with whole numbers at its ticks.
    pub fn spanning(values: impl IntoIterator<Item = f64>, suffix: &'static str) -> Self {
        let extend = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.into_iter().fold((f64::MAX, f64::MIN), extend);
        let rough = ((high - low) / 6.0).max(1.0);
        let decade = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * decade).into_iter().find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * decade);
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, suffix }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        (0..=((self.high - self.low) / self.step).round() as u32)
            .map(move |tick| self.low + f64::from(tick) * self.step)
    }

    fn between(self, start: f64, end: f64) -> impl Fn(f64) -> f64 + Copy {
        move |value| tidy(start + (end - start) * (value - self.low) / (self.high - self.low))
    }
}

/// One line of an [`intervals`] plot.
pub struct IntervalRow {
    pub label: String,
    pub estimate: Option<Estimate>,
    /// The estimate in words, or why there is none.
    pub text: String,
}

/// A dot and its 95% interval for each row, and a mark at `reference`.
pub fn intervals(title: &str, rows: &[IntervalRow], axis: Axis, reference: Option<f64>, color: &str) -> Markup {
    let x = axis.between(MARGIN + 8.0, WIDTH - MARGIN - 8.0);
    let bottom = row_top(rows.len());
    let body = html! {
        @for (index, row) in rows.iter().enumerate() {
            @let y = row_top(index) + 28.0;
            (row_text(index, &row.label, &row.text))
            line x1=(x(axis.low)) x2=(x(axis.high)) y1=(y) y2=(y) stroke=(GRID) {}
            @for tick in axis.ticks() { line x1=(x(tick)) x2=(x(tick)) y1=(y - 4.0) y2=(y + 4.0) stroke=(GRID) {} }
            @if let Some(Estimate { value, low, high }) = row.estimate {
                line x1=(x(low)) x2=(x(high)) y1=(y) y2=(y) stroke=(color) stroke-width="8" stroke-opacity=".35" {}
                circle cx=(x(value)) cy=(y) r="4.5" fill=(color) {}
            }
            @if let Some(mark) = reference { line x1=(x(mark)) x2=(x(mark)) y1=(y - 8.0) y2=(y + 8.0) stroke=(INK) {} }
        }
        (ticks_below(axis, x, bottom - 4.0))
    };
    frame(title, bottom + 22.0, &body)
}

/// One line of a [`stacked_bars`] plot.
pub struct BarRow {
    pub label: String,
    /// Shares of the full width.
    pub parts: [f64; 3],
    pub text: String,
}

/// A bar of three parts for each row. `legend` has the name and colour of each part.
pub fn stacked_bars(title: &str, rows: &[BarRow], legend: [(&str, &str); 3]) -> Markup {
    let span = WIDTH - 2.0 * MARGIN;
    let bottom = row_top(rows.len());
    let body = html! {
        @for (index, row) in rows.iter().enumerate() {
            @let y = row_top(index) + 20.0;
            (row_text(index, &row.label, &row.text))
            rect x=(MARGIN) y=(y) width=(span) height="11" fill=(GRID) fill-opacity=".5" {}
            @for (part, (_, color)) in legend.iter().enumerate() {
                @let before: f64 = row.parts[..part].iter().sum();
                rect x=(tidy(MARGIN + span * before)) y=(y) width=(tidy(span * row.parts[part])) height="11" fill=(color) {}
            }
        }
        @for ((name, color), x) in legend.iter().zip([MARGIN, 170.0, 256.0]) {
            rect x=(x) y=(bottom + 6.0) width="11" height="11" fill=(color) {}
            text x=(x + 16.0) y=(bottom + 16.0) fill=(FAINT) { (name) }
        }
    };
    frame(title, bottom + 28.0, &body)
}

/// A plot with two axes.
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub x_label: &'static str,
}

impl Plot {
    /// A column for each of `heights`; the first stands at zero, and each is `width` wide.
    pub fn histogram(&self, title: &str, heights: &[f64], width: f64, color: &str) -> Markup {
        let (x, y) = self.scales();
        let columns = html! {
            @for (column, &height) in (0..).map(f64::from).zip(heights) {
                @let (left, right) = (x(column * width), x((column + 1.0) * width));
                rect x=(left) y=(y(height)) width=(tidy((right - left) * 0.9)) height=(tidy(y(0.0) - y(height))) fill=(color) {}
            }
        };
        self.around(title, &columns)
    }

    /// A line through `heights`, of which the first stands at 1.
    pub fn curve(&self, title: &str, heights: &[f64], color: &str) -> Markup {
        let (x, y) = self.scales();
        let points = (1..).map(f64::from).zip(heights).map(|(at, &height)| format!("{},{}", x(at), y(height)));
        let points = points.collect::<Vec<_>>().join(" ");
        self.around(title, &html! { polyline points=(points) fill="none" stroke=(color) stroke-width="2.5" stroke-linejoin="round" {} })
    }

    fn scales(&self) -> (impl Fn(f64) -> f64 + Copy, impl Fn(f64) -> f64 + Copy) {
        (self.x.between(GUTTER, WIDTH - MARGIN - 4.0), self.y.between(HEADING + 8.0 + PLOT_HEIGHT, HEADING + 8.0))
    }

    fn around(&self, title: &str, marks: &Markup) -> Markup {
        let (x, y) = self.scales();
        let bottom = y(self.y.low);
        let body = html! {
            @for tick in self.y.ticks() {
                line x1=(x(self.x.low)) x2=(x(self.x.high)) y1=(y(tick)) y2=(y(tick)) stroke=(GRID) {}
                text x=(GUTTER - 6.0) y=(y(tick) + 4.0) text-anchor="end" fill=(FAINT) { (tick) (self.y.suffix) }
            }
            (marks)
            (ticks_below(self.x, x, bottom))
            text x=((GUTTER + WIDTH - MARGIN) / 2.0) y=(bottom + 35.0) text-anchor="middle" fill=(FAINT) { (self.x_label) }
        };
        frame(title, bottom + AXIS, &body)
    }
}

fn frame(title: &str, height: f64, body: &Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } preserveAspectRatio="xMidYMin" role="img" aria-label=(title)
            font-family="system-ui, sans-serif" font-size="13" fill=(INK) {
            rect width=(WIDTH) height=(height) rx="8" fill="#fff" {}
            text x=(MARGIN) y="23" font-size="14" font-weight="600" { (shortened(title, TITLE_CHARACTERS)) }
            (body)
        }
    }
}

fn row_top(index: usize) -> f64 {
    HEADING + ROW * index as f64
}

fn row_text(index: usize, label: &str, text: &str) -> Markup {
    let room = LINE_CHARACTERS.saturating_sub(text.chars().count() + 2);
    html! {
        text x=(MARGIN) y=(row_top(index) + 14.0) { (shortened(label, room)) }
        text x=(WIDTH - MARGIN) y=(row_top(index) + 14.0) text-anchor="end" fill=(FAINT) { (text) }
    }
}

fn ticks_below(axis: Axis, x: impl Fn(f64) -> f64, bottom: f64) -> Markup {
    html! {
        @for tick in axis.ticks() {
            text x=(x(tick)) y=(bottom + 17.0) text-anchor="middle" fill=(FAINT) { (tick) (axis.suffix) }
        }
    }
}

/// SVG does not wrap its text.
fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn tidy(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64]) -> Vec<f64> {
        Axis::spanning(values.iter().copied(), "").ticks().collect()
    }

    #[test]
    fn an_axis_ends_on_round_numbers_beyond_its_values() {
        assert_eq!(ticks(&[0.0, 10.7]), [0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0]);
        assert_eq!(ticks(&[-0.4, 1.2]), [-1.0, 0.0, 1.0, 2.0]);
        assert_eq!(ticks(&[0.0, 499.0]), [0.0, 100.0, 200.0, 300.0, 400.0, 500.0]);
        assert_eq!(ticks(&[0.0]), [0.0, 1.0]);
    }
}
