//! Warnings about a game that can be played, but hardly as its author meant.

use super::build::Blueprint;
use super::diagnostic::Problem;
use super::ini::{Entry, Section};
use crate::board::{Bitboard, Color, Geometry, MAX_WORDS};
use crate::games::configured::{Origins, Role};
use crate::games::{Description, Gui, Position};
use crate::notation::xboard;

/// Whether XBoard would play another game under the section's name.
pub fn on_name(section: &Section, game: &Description) -> Option<Problem> {
    let own = xboard::mistaken_for(&game.name).filter(|_| !matches!(game.gui, Gui::Known(_)))?;
    let problem = section.name.problem(format!("XBoard would take this name for its own '{own}'"));
    Some(problem.helped("the game is not offered to XBoard until it has another name"))
}

pub fn on_rules(section: &Section, blueprint: &Blueprint, start: &Position) -> Vec<Problem> {
    let promotion = Color::BOTH.into_iter().find_map(|color| on_promotion(section, blueprint, color));
    [promotion, on_initial_moves(section, blueprint), on_castling(section, blueprint, start)]
        .into_iter()
        .flatten()
        .chain(section.entries.iter().filter_map(|&entry| on_edge(entry, &blueprint.description.geometry)))
        .collect()
}

/// A region or a file for castling that lies wholly off the board.
fn on_edge(Entry { key, value }: Entry, geometry: &Geometry) -> Option<Problem> {
    let name = key.text.to_ascii_lowercase();
    let is_off = if name.contains("region") || name.ends_with("flag") {
        value.region().is_ok_and(|region| !region.is_empty() && region.on::<MAX_WORDS>(geometry).is_empty())
    } else {
        // A rook's file is only the outer limit of where it is looked for.
        name.starts_with("castling")
            && name.ends_with("file")
            && !name.contains("rook")
            && value.file().is_ok_and(|file| file >= geometry.files())
    };
    is_off.then(|| value.problem(format!("this is not on the board of {} x {}", geometry.files(), geometry.ranks())))
}

/// The default regions are those of a board of eight ranks, whatever the size.
fn on_promotion(section: &Section, Blueprint { description, rules }: &Blueprint, color: Color) -> Option<Problem> {
    let mut own_pieces = rules.start.pieces.iter().map(|&(_, piece)| piece).filter(|piece| piece.color() == color);
    let pawn = own_pieces.find(|piece| rules.plays(color, piece.kind(), Role::PromotesAsPawn))?;
    let (geometry, side) = (&description.geometry, description.side_name(color));
    let zone: Bitboard<MAX_WORDS> = rules.laws.sides[color.index()].promotion_region.on(geometry);
    let is_given = |key: &str| section.get(key).or(section.get(&format!("{key}{side}"))).is_some();
    let last_rank = geometry.relative_rank(!color, 0);
    if rules.promotions(color, pawn.kind()).next().is_none() && !is_given("promotionPieceTypes") {
        let problem = section.name.problem(format!("{side}'s pawns have nothing to promote to"));
        return Some(problem.helped("name the choices with promotionPieceTypes"));
    }
    let is_suspect =
        !zone.meets(geometry.rank(last_rank)) && !is_given("promotionRegion") && !is_given("promotionRank");
    section.get("maxRank").filter(|_| is_suspect).map(|size| {
        let problem = size.problem(format!("{side}'s pawns do not promote on the last rank"));
        problem.helped(format!("if they should, add 'promotionRegion{side} = *{}'", last_rank + 1))
    })
}

fn on_initial_moves(section: &Section, Blueprint { description, rules }: &Blueprint) -> Option<Problem> {
    let is_new = section.get("maxRank").is_some() || section.entries.iter().any(|entry| entry.value.text.contains(':'));
    rules.start.pieces.iter().filter(|_| is_new && rules.laws.double_step).find_map(|&(_, piece)| {
        let region: Bitboard<MAX_WORDS> =
            rules.origins(&description.geometry, piece.color(), Origins::DoubleStepRegion);
        let has_initial =
            rules.piece(piece.kind()).routes.iter().any(|route| route.origins == Origins::DoubleStepRegion);
        let starts_inside =
            || rules.start.pieces.iter().any(|&(square, other)| other == piece && region.contains(square));
        let (side, name) = (description.side_name(piece.color()), &description.piece(piece.kind()).name);
        let key = format!("doubleStepRegion{side}");
        (has_initial && section.get(&key).is_none() && !starts_inside()).then(|| {
            let problem =
                section.place_of("startFen").problem(format!("no {side} {name} starts where it has its initial move"));
            problem.helped(format!("name the squares with {key}, or write 'doubleStep = false'"))
        })
    })
}

fn on_castling(section: &Section, Blueprint { rules, .. }: &Blueprint, start: &Position) -> Option<Problem> {
    let is_lost = rules.laws.castling.allowed && start.setup().rights.len() < rules.start.rights.len();
    section.get("startFen").filter(|_| is_lost).map(|fen| {
        let problem = fen.problem("some castling rights have no king, no rook, or no square to land on");
        problem.helped("see castlingRank, castlingKingPiece, castlingRookPieces and castlingKingsideFile")
    })
}
