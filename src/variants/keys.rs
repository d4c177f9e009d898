//! Every key, and what it does to a definition.

use super::definition::Definition;
use super::diagnostic::Problem;
use super::ini::{Entry, Word};
use super::slots::Slot;
use super::{eval_file, unsupported};
use crate::board::Color;
use crate::games::configured::{Region, Role};

/// Applies a value for one side. A key that has no sides is applied for each all the same.
type Apply = fn(&mut Definition, Word, Color) -> Result<(), Problem>;

struct Key {
    name: &'static str,
    /// Whether `White` or `Black` may follow the name.
    has_sides: bool,
    apply: Apply,
}

const fn key(name: &'static str, apply: Apply) -> Key {
    Key { name, has_sides: false, apply }
}

const fn sided(name: &'static str, apply: Apply) -> Key {
    Key { name, has_sides: true, apply }
}

fn set<T>(field: &mut T, value: Result<T, Problem>) -> Result<(), Problem> {
    value.map(|value| *field = value)
}

/// In the order in which they apply, whatever their order in the file: a general key comes before a special one.
#[rustfmt::skip]
const KEYS: &[Key] = &[
    // The loader reads these two itself, as they are not inherited.
    key("title", |_, value, _| value.label().map(drop)),
    key(eval_file::KEY, |_, _, _| Ok(())),
    key("maxFile", |game, value, _| set(&mut game.files, value.file().map(|last| last + 1))),
    key("maxRank", |game, value, _| set(&mut game.ranks, value.rank().map(|last| last + 1))),
    key("startFen", |game, value, _| set(&mut game.start_fen, unsupported::without_pockets(value))),
    key("pieceNames", |game, list, _| game.each_pair(list, |game, slot, name| set(&mut game.slot(slot).name, name.label().map(Some)))),
    key("piecePrices", |game, list, _| game.each_pair(list, |game, slot, price| set(&mut game.slot(slot).price, price.count().map(Some)))),
    key("pieceValueMg", |game, list, _| piece_values(game, list, 0)),
    key("pieceValueEg", |game, list, _| piece_values(game, list, 1)),
    key("pieceToCharTable", |game, value, _| set(&mut game.picture_table, Ok(value.text.to_owned()))),
    // XBoard is told the parent game that the rules call for, and no game here has pockets.
    key("variantTemplate", |_, _, _| Ok(())),
    key("pocketSize", |_, value, _| value.count().map(drop)),

    key("pawnTypes", pawn_types),
    key("promotionRank", promotion_rank),
    sided("promotionRegion", |game, value, side| set(&mut game.laws.sides[side.index()].promotion_region, value.region())),
    sided("promotionPawnTypes", |game, value, side| game.cast(side, Role::PromotesAsPawn, value).map(drop)),
    sided("promotionPieceTypes", |game, value, side| game.cast(side, Role::PromotionChoice, value).map(drop)),
    key("promotionLimit", |game, list, _| game.each_pair(list, promotion_limit)),
    key("promotedPieceType", |game, list, _| game.each_pair(list, promoted_piece_type)),
    key("mandatoryPawnPromotion", |game, value, _| set(&mut game.laws.pawns_must_promote, value.switch())),
    key("mandatoryPiecePromotion", |game, value, _| set(&mut game.laws.pieces_must_promote, value.switch())),
    key("immobilityIllegal", |game, value, _| set(&mut game.laws.immobility_is_illegal, value.switch())),
    key("soldierPromotionRank", |game, value, _| set(&mut game.laws.river_rank, value.rank())),

    key("doubleStep", |game, value, _| set(&mut game.laws.double_step, value.switch())),
    key("doubleStepRank", |game, value, side| double_step_ranks(game, side, 1, value.rank()?)),
    key("doubleStepRankMin", double_step_rank_min),
    sided("doubleStepRegion", |game, value, side| set(&mut game.laws.sides[side.index()].double_step_region, value.region())),
    sided("tripleStepRegion", |game, value, side| set(&mut game.laws.sides[side.index()].triple_step_region, value.region())),
    sided("enPassantRegion", |game, value, side| set(&mut game.laws.sides[side.index()].en_passant_region, value.region())),
    sided("enPassantTypes", |game, value, side| game.cast(side, Role::TakesEnPassant, value).map(drop)),

    key("castling", |game, value, _| set(&mut game.laws.castling.allowed, value.switch())),
    key("chess960", |game, value, _| set(&mut game.laws.castling.chess960, value.switch())),
    key("castlingRank", |game, value, _| set(&mut game.laws.castling.rank, value.rank())),
    key("castlingKingFile", |game, value, _| set(&mut game.laws.castling.king_file, value.file())),
    key("castlingKingsideFile", |game, value, _| set(&mut game.laws.castling.king_lands[0], value.file())),
    key("castlingQueensideFile", |game, value, _| set(&mut game.laws.castling.king_lands[1], value.file())),
    key("castlingRookKingsideFile", |game, value, _| set(&mut game.laws.castling.rook_files[0], value.file())),
    key("castlingRookQueensideFile", |game, value, _| set(&mut game.laws.castling.rook_files[1], value.file())),
    sided("castlingKingPiece", |game, value, side| game.cast(side, Role::CastlingKing, value).map(drop)),
    key("castlingRookPiece", |game, value, side| game.cast(side, Role::CastlingRook, value).map(drop)),
    sided("castlingRookPieces", |game, value, side| game.cast(side, Role::CastlingRook, value).map(drop)),

    key("checking", |game, value, _| set(&mut game.laws.allows_checks, value.switch())),
    key("checkCounting", |game, value, _| set(&mut game.laws.counts_checks, value.switch())),
    key("flyingGeneral", |game, value, _| set(&mut game.laws.flying_general, value.switch())),
    key("mustCapture", |game, value, _| set(&mut game.laws.must_capture, value.switch())),
    sided("pass", |game, value, side| set(&mut game.laws.sides[side.index()].may_pass, value.switch())),
    sided("passOnStalemate", |game, value, side| set(&mut game.laws.sides[side.index()].passes_in_stalemate, value.switch())),

    key("checkmateValue", |game, value, _| set(&mut game.laws.ending.checkmate, value.verdict())),
    key("stalemateValue", |game, value, _| set(&mut game.laws.ending.stalemate, value.verdict())),
    key("stalematePieceCount", |game, value, _| set(&mut game.laws.ending.stalemate_by_count, value.switch())),
    key("nMoveRule", |game, value, _| set(&mut game.laws.ending.move_limit, value.count())),
    sided("nMoveRuleTypes", |game, value, side| game.cast(side, Role::ResetsCounter, value).map(drop)),
    key("nFoldRule", |game, value, _| set(&mut game.laws.ending.repetitions, value.count())),
    key("nFoldValue", |game, value, _| set(&mut game.laws.ending.repetition, value.verdict())),
    key("nFoldValueAbsolute", |game, value, _| set(&mut game.laws.ending.repetition_for_white, value.switch())),
    key("perpetualCheckIllegal", |game, value, _| set(&mut game.laws.ending.perpetual_check_loses, value.switch())),

    key("extinctionValue", |game, value, _| set(&mut game.laws.extinction.verdict, (!value.is_nothing()).then(|| value.verdict()).transpose())),
    key("extinctionPieceTypes", |game, value, side| game.cast(side, Role::Endangered, value).map(|all| game.laws.extinction.whole_army = all)),
    key("extinctionPieceCount", |game, value, _| set(&mut game.laws.extinction.count, value.count())),
    key("extinctionOpponentPieceCount", |game, value, _| set(&mut game.laws.extinction.opponent_count, value.count())),
    key("extinctionClaim", |game, value, _| set(&mut game.laws.extinction.claimed, value.switch())),
    key("extinctionPseudoRoyal", |game, value, _| set(&mut game.laws.extinction.pseudo_royal, value.switch())),
    key("dupleCheck", |game, value, _| set(&mut game.laws.extinction.duple_check, value.switch())),

    key("whiteFlag", |game, value, _| set(&mut game.laws.sides[0].flag_region, value.region())),
    key("blackFlag", |game, value, _| set(&mut game.laws.sides[1].flag_region, value.region())),
    sided("flagRegion", |game, value, side| set(&mut game.laws.sides[side.index()].flag_region, value.region())),
    sided("flagPiece", flag_piece),
    key("flagPieceCount", |game, value, _| set(&mut game.laws.flag.count, value.count())),
    key("flagPieceBlockedWin", |game, value, _| set(&mut game.laws.flag.blocked_wins, value.switch())),
    key("flagMove", |game, value, _| set(&mut game.laws.flag.reply, value.switch())),
    key("flagPieceSafe", |game, value, _| set(&mut game.laws.flag.must_be_safe, value.switch())),
];

const MOBILITY: &str = "mobilityRegion";
const SIDES: [&str; 2] = ["White", "Black"];

/// What a key of the file stands for. They sort in the order in which they apply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Piece(Slot),
    Mobility { slot: Slot, side: usize },
    Rule { key: usize, only_for: Option<usize> },
}

impl Meaning {
    /// None for a key that switches off a mechanic which no game here has.
    pub fn of(entry: Entry) -> Result<Option<Self>, Problem> {
        let name = entry.key.text;
        if let Some(meaning) =
            Slot::of_key(name).map(Self::Piece).or_else(|| Self::rule(name)).or_else(|| Self::mobility(name))
        {
            return Ok(Some(meaning));
        }
        let unknown = || entry.key.problem(format!("there is no key '{name}'")).suggesting(name, &all_names());
        unsupported::judge_key(entry).unwrap_or_else(|| Err(unknown())).map(|()| None)
    }

    fn rule(name: &str) -> Option<Self> {
        KEYS.iter().enumerate().find_map(|(index, key)| {
            let suffix = strip_word(name, key.name)?;
            let only_for = SIDES.iter().position(|side| key.has_sides && side.eq_ignore_ascii_case(suffix));
            (suffix.is_empty() || only_for.is_some()).then_some(Self::Rule { key: index, only_for })
        })
    }

    fn mobility(name: &str) -> Option<Self> {
        let rest = strip_word(name, MOBILITY)?;
        (0..2).find_map(|side| Some(Self::Mobility { slot: Slot::of_key(strip_word(rest, SIDES[side])?)?, side }))
    }

    pub fn apply(self, game: &mut Definition, value: Word) -> Result<(), Problem> {
        match self {
            Self::Piece(slot) => game.define_piece(slot, value),
            Self::Mobility { slot, side } => set(&mut game.slot(slot).region[side], value.region()),
            Self::Rule { key, only_for } => {
                let mut sides =
                    Color::BOTH.into_iter().filter(|color| only_for.is_none_or(|side| side == color.index()));
                sides.try_for_each(|color| (KEYS[key].apply)(game, value, color))
            }
        }
    }
}

/// The name of every key that does something.
pub fn all_names() -> Vec<String> {
    let mut names: Vec<_> = KEYS.iter().map(|key| key.name.to_owned()).chain(Slot::all().map(Slot::key)).collect();
    for side in SIDES {
        names.extend(KEYS.iter().filter(|key| key.has_sides).map(|key| format!("{}{side}", key.name)));
        names.extend(
            Slot::all().map(Slot::key).map(|key| format!("{MOBILITY}{side}{}{}", key[..1].to_uppercase(), &key[1..])),
        );
    }
    names
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

fn piece_values(game: &mut Definition, list: Word, phase: usize) -> Result<(), Problem> {
    game.each_pair(list, |game, slot, value| set(&mut game.slot(slot).values[phase], value.centipawns().map(Some)))
}

fn pawn_types(game: &mut Definition, value: Word, side: Color) -> Result<(), Problem> {
    for role in [Role::PromotesAsPawn, Role::TakesEnPassant, Role::ResetsCounter] {
        game.cast(side, role, value)?;
    }
    // The orthodox pawn keeps its capture until `enPassantTypes` itself says otherwise.
    game.slot(Slot::PAWN).roles[side.index()].set(Role::TakesEnPassant, true);
    Ok(())
}

fn promotion_limit(game: &mut Definition, slot: Slot, value: Word) -> Result<(), Problem> {
    set(&mut game.slot(slot).limit, value.count().map(|limit| Some(limit).filter(|&limit| limit > 0)))
}

fn promoted_piece_type(game: &mut Definition, slot: Slot, value: Word) -> Result<(), Problem> {
    let promoted = (!value.is_nothing()).then(|| game.slot_of(value)).transpose();
    set(&mut game.slot(slot).promotes_to, promoted)
}

fn flag_piece(game: &mut Definition, value: Word, side: Color) -> Result<(), Problem> {
    game.laws.sides[side.index()].any_bears_flag = game.cast(side, Role::FlagBearer, value)? || value.is_nothing();
    Ok(())
}

fn promotion_rank(game: &mut Definition, value: Word, side: Color) -> Result<(), Problem> {
    let region = Region::of_relative_ranks(side, value.rank()?..game.ranks, game.ranks);
    set(&mut game.laws.sides[side.index()].promotion_region, Ok(region))
}

fn double_step_ranks(game: &mut Definition, side: Color, first: usize, last: usize) -> Result<(), Problem> {
    let region = Region::of_relative_ranks(side, first.min(last)..last + 1, game.ranks);
    set(&mut game.laws.sides[side.index()].double_step_region, Ok(region))
}

/// Keeps the far end of the region, and moves its near end.
fn double_step_rank_min(game: &mut Definition, value: Word, side: Color) -> Result<(), Problem> {
    let (first, region) = (value.rank()?, game.laws.sides[side.index()].double_step_region);
    let is_within = |&rank: &usize| region.meets(&Region::of_relative_ranks(side, rank..rank + 1, game.ranks));
    let last = (0..game.ranks).rfind(is_within).unwrap_or(first);
    double_step_ranks(game, side, first, last.max(first))
}
