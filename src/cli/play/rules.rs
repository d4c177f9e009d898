//! The `rules` command: a game's own words, and a diagram of each piece drawn from its generator.

use khanjar_rules::board::{Piece, PieceKind, Square};
use khanjar_rules::{Description, Variant};

use super::status::wrap;
use crate::presentation::{Guide, Reach, Use};

const LEGEND: &str = "On an open board:   * moves or attacks   o only moves   x only attacks";

/// The whole game if `piece` is empty, or else the piece of that letter or name.
pub fn explain(variant: &Variant, piece: &str) -> Result<String, String> {
    let game = variant.description();
    let mut sections = Vec::new();
    if piece.is_empty() {
        sections.extend([game.title.clone(), LEGEND.to_owned()]);
        sections.extend(game.kinds().map(|kind| describe(variant, kind)));
        // The summary comes last, where it stays on the screen.
        sections.extend(Guide::of(game).summary.iter().map(|paragraph| wrap(paragraph)));
    } else {
        sections.extend([describe(variant, find(game, piece)?), LEGEND.to_owned()]);
    }
    Ok(format!("\n{}\n", sections.join("\n\n")))
}

/// The piece of a name, a letter, or a symbol such as `+P`.
pub fn find(game: &Description, text: &str) -> Result<PieceKind, String> {
    let names = |kind| [&game.piece(kind).symbol, &game.piece(kind).name];
    let named = game.kinds().find(|&kind| names(kind).iter().any(|name| name.eq_ignore_ascii_case(text)));
    named.or_else(|| game.piece_of_symbol(text).map(Piece::kind)).ok_or_else(|| {
        let symbols: Vec<_> = game.pieces.iter().map(|piece| piece.symbol.as_str()).collect();
        format!("'{text}' is no piece of {}: choose one of {}.", game.title, symbols.join(" "))
    })
}

fn describe(variant: &Variant, kind: PieceKind) -> String {
    let game = variant.description();
    let piece = game.piece(kind);
    let price = piece.price.map(|price| format!(", price {price}")).unwrap_or_default();
    let words = Guide::of(game).explanation(piece).map(|words| format!(" {words}.")).unwrap_or_default();
    let heading = wrap(&format!("{} ({}{price}){words}", piece.name, piece.symbol));
    if variant.ruleset().is_some_and(|rules| rules.piece(kind).routes.is_empty()) {
        return heading;
    }
    format!("{heading}\n{}", draw(game, &piece.symbol, &Reach::of(variant, kind)))
}

/// The smallest part of the board that holds all the marks.
fn draw(game: &Description, symbol: &str, reach: &Reach) -> String {
    if reach.squares.is_empty() {
        return "    An open board does not show its moves: try 'moves' with its square.".to_owned();
    }
    let geometry = &game.geometry;
    let span = |line_of: &dyn Fn(Square) -> usize| {
        let lines = reach.squares.iter().map(|&(square, _)| line_of(square));
        lines.clone().fold(line_of(reach.origin), usize::min)..=lines.fold(line_of(reach.origin), usize::max)
    };
    let mark = |square| match reach.squares.iter().find(|&&(marked, _)| marked == square) {
        Some((_, Use::MoveOrAttack)) => "*",
        Some((_, Use::Move)) => "o",
        Some((_, Use::Attack)) => "x",
        None if square == reach.origin => symbol,
        None if geometry.exists(square) => ".",
        None => "",
    };
    let files = span(&|square| geometry.file_of(square));
    let row = |rank| files.clone().map(|file| format!("{:>2}", mark(geometry.square(file, rank)))).collect::<String>();
    let rows = span(&|square| geometry.rank_of(square)).rev().map(|rank| format!("   {}", row(rank).trim_end()));
    rows.collect::<Vec<_>>().join("\n")
}
