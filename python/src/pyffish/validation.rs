//! What pyffish objects to in a FEN. It minds a right that the board contradicts, and not a check on the waiting side.

use khanjar_rules::board::{Color, Piece, Square};
use khanjar_rules::games::configured::{Role, Ruleset};
use khanjar_rules::notation::fen::{FenError, parse_setup};
use khanjar_rules::{Description, Setup, SetupError, Variant};

/// With pyffish's codes.
#[derive(Clone, Copy)]
pub enum Fault {
    Empty = 0,
    MoveNumber = -1,
    Clock = -2,
    Kings = -3,
    EnPassant = -4,
    Rights = -5,
    Side = -6,
    Hand = -7,
    Geometry = -8,
    TouchingKings = -9,
    Character = -10,
    Fields = -11,
    PromotedPiece = -12,
    Checks = -13,
    CountLimit = -14,
}

fn demand(holds: bool, fault: Fault) -> Result<(), Fault> {
    holds.then_some(()).ok_or(fault)
}

pub fn check(variant: &Variant, text: &str) -> Result<(), Fault> {
    let (game, fields): (_, Vec<_>) = (variant.description(), text.split_terminator(' ').collect());
    demand(fields.len() <= 6 + usize::from(game.counts_checks), Fault::Fields)?;
    demand(fields.len() < 6 || !fields[2].contains(|letter: char| letter.is_ascii_digit()), Fault::Rights)?;
    let setup = parse_setup(game, text).map_err(|error| fault_of(game, &fields, &error))?;
    demand(fields.get(3) != Some(&""), Fault::EnPassant)?;
    // Lichess counts the checks given, of three.
    let given = fields.last().and_then(|field| field.strip_prefix('+')).filter(|_| fields.len() > 1);
    demand(
        given.is_none_or(|given| given.split('+').all(|count| matches!(count.parse(), Ok(0..=3_u8)))),
        Fault::Checks,
    )?;

    let objection = variant.position(&setup).err();
    let Some(rules) = variant.ruleset() else {
        let objection = objection.filter(|error| *error != SetupError::OpponentInCheck);
        return objection.map_or(Ok(()), |error| Err(fault_of(game, &fields, &error.into())));
    };
    check_kings(game, rules, &setup, objection == Some(SetupError::OpponentInCheck))?;
    let is_backed = |letter| is_right_backed(game, rules, &setup, letter);
    demand(!rules.config.castling.allowed || setup.rights.chars().all(is_backed), Fault::Rights)
}

fn fault_of(game: &Description, fields: &[&str], error: &FenError) -> Fault {
    let has_shogi_promotion = game.pieces.iter().any(|piece| piece.promotes_to.is_some());
    match error {
        FenError::Empty => Fault::Empty,
        FenError::UnknownPiece(symbol) if symbol.starts_with('+') && has_shogi_promotion => Fault::PromotedPiece,
        FenError::UnknownPiece(_) | FenError::NoHands => Fault::Character,
        FenError::Hand => Fault::Hand,
        FenError::Side(_) => Fault::Side,
        FenError::EnPassant(_) => Fault::EnPassant,
        FenError::Counter(text) if fields.last() == Some(&text.as_str()) => Fault::MoveNumber,
        FenError::Counter(_) => Fault::Clock,
        FenError::CountLimit(_) => Fault::CountLimit,
        FenError::Checks(_) => Fault::Checks,
        FenError::Trailing(_) => Fault::Fields,
        FenError::Setup(SetupError::PieceCount { .. }) => Fault::Kings,
        FenError::Setup(SetupError::UnknownRight(_)) => Fault::Rights,
        _ => Fault::Geometry,
    }
}

fn check_kings(game: &Description, rules: &Ruleset, setup: &Setup, is_exposed: bool) -> Result<(), Fault> {
    let Some(kind) = rules.king() else { return Ok(()) };
    let kings = Color::BOTH.map(|color| Piece::new(color, kind));
    let count =
        |king| setup.pieces.iter().map(|(_, piece)| piece).chain(&setup.hands).filter(|&&own| own == king).count();
    demand(kings.into_iter().all(|king| count(king) == rules.starting_count(king)), Fault::Kings)?;
    let [white, black] = kings.map(|king| setup.pieces.iter().find(|&&(_, piece)| piece == king));
    let touch = white.zip(black).is_some_and(|(white, black)| game.geometry.distance(white.0, black.0) == 1);
    demand(!(touch && is_exposed), Fault::TouchingKings)
}

/// Whether the pieces that a letter of the third field speaks of stand where they should.
fn is_right_backed(game: &Description, rules: &Ruleset, setup: &Setup, letter: char) -> bool {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let (geometry, castling) = (&game.geometry, &rules.config.castling);
    let on_rank = |setup: &Setup, role| -> Vec<Square> {
        let fits = |&&(square, piece): &&(Square, Piece)| {
            castling.square_on(geometry, color, geometry.file_of(square)) == Some(square)
                && piece.color() == color
                && rules.has_role(color, piece.kind(), role)
        };
        setup.pieces.iter().filter(fits).map(|&(square, _)| square).collect()
    };
    let wing = match letter.to_ascii_lowercase() {
        'k' => 1,
        'q' => -1,
        name => {
            let square =
                ('a'..='z').position(|file| file == name).and_then(|file| castling.square_on(geometry, color, file));
            return setup.pieces.iter().any(|&(held, _)| Some(held) == square);
        }
    };
    let king_and_rook = |setup| {
        let king = *on_rank(setup, Role::CastlingKing).first()?;
        let distance = |rook: &Square| wing * geometry.step_between(king, *rook).files;
        Some((
            king,
            on_rank(setup, Role::CastlingRook).into_iter().filter(|rook| distance(rook) > 0).max_by_key(distance)?,
        ))
    };
    let is_shuffled = castling.chess960 || rules.config.drops.give_castling_rights;
    king_and_rook(setup)
        .is_some_and(|pair| is_shuffled || king_and_rook(&rules.start).is_none_or(|start| start == pair))
}
