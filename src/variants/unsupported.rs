//! The keys and the games of Fairy-Stockfish whose mechanics Khanjar does not play.

use super::diagnostic::Problem;
use super::ini::{Entry, Word};

pub const DROPS: &str = "drops";

/// Each mechanic, its keys, and the games built into Fairy-Stockfish that need it.
#[rustfmt::skip]
const MECHANICS: &[(&str, &str, &str)] = &[
    (
        DROPS,
        "pieceDrops capturesToHand dropLoop dropChecks mustDrop mustDropType firstRankPawnDrops promotionZonePawnDrops \
         dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion dropOppositeColoredBishop dropPromoted \
         dropNoDoubled dropNoDoubledCount shogiPawnDropMateIllegal castlingDroppedPiece sittuyinRookDrop twoBoards \
         dropOnTop enclosingDrop enclosingDropStart freeDrops",
        "crazyhouse loop chessgi bughouse koedem pocketknight placement sittuyin shouse dragon minishogi mini \
         kyotoshogi micro dobutsu gorogoro judkins torishogi euroshogi shogi checkshogi yarishogi okisakishogi \
         capahouse supply",
    ),
    ("the rules of shogi", "", "shoshogi"),
    ("gating", "gating seirawanGating", "seirawan"),
    ("explosions", "blastOnCapture blastImmuneTypes", "atomic nocheckatomic atomar"),
    ("pieces that turn to stone", "petrifyOnCaptureTypes petrifyBlastPieces", "petrified"),
    ("pieces that are immune to each other", "mutuallyImmuneTypes", ""),
    ("pieces that change sides", "flipEnclosedPieces", "ataxx flipersi flipello flipello10"),
    (
        "the placing of walls",
        "wallingRule wallingRegion wallingRegionWhite wallingRegionBlack wallOrMove",
        "duck isolation isolation7x7 snailtrail joust amazons",
    ),
    (
        "wins by connecting pieces",
        "connectN connectNxN collinearN connectPieceTypes connectValue connectHorizontal connectVertical \
         connectDiagonal connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black",
        "",
    ),
    ("demotion", "pieceDemotion", ""),
    ("promotion by capture", "piecePromotionOnCapture", ""),
    ("the promotion of sittuyin", "sittuyinPromotion", ""),
    ("the counting rules of makruk", "countingRule", "makruk makpong cambodian karouk asean ai-wok"),
    ("the first moves of Cambodian chess", "cambodianMoves", ""),
    ("the checks of makpong", "makpongRule", ""),
    ("the mates of shatar", "shatarMateRule", "shatar"),
    ("the chasing rules of xiangqi", "chasingRule", "xiangqi"),
    (
        "the rules of janggi",
        "janggiCannon mobilityRegionWhiteJanggiCannon mobilityRegionBlackJanggiCannon diagonalLines bikjangRule \
         moveRepetitionIllegal",
        "janggi janggitraditional janggimodern janggicasual",
    ),
    ("results by counting material", "materialCounting adjudicateFullBoard", "armageddon"),
    ("wins by castling", "castlingWins", ""),
    ("castling on opposite wings", "oppositeCastling", ""),
];

/// The keys whose default is `true`. Any other is off when it is `false`, `0`, `none` or `-`.
const ON_BY_DEFAULT: [&str; 4] = ["dropChecks", "connectHorizontal", "connectVertical", "connectDiagonal"];

pub fn refusal(place: Word, mechanic: &str) -> Problem {
    place.problem(format!("'{}' needs {mechanic}, which Khanjar does not play", place.text))
}

/// A FEN less the empty pockets that Fairy-Stockfish writes. A pocket with pieces in it is refused.
pub fn without_pockets(fen: Word) -> Result<String, Problem> {
    let bare = fen.text.replace("[]", "").replace("[-]", "");
    let Some(at) = fen.text.find('[').filter(|_| bare.contains('[')) else { return Ok(bare) };
    let pocket = fen.text[at..].split_whitespace().next().unwrap_or(fen.text);
    Err(refusal(fen.part(pocket), DROPS))
}

/// For a key of one of these mechanics, whether its value leaves the mechanic off.
pub fn judge_key(Entry { key, value }: Entry) -> Option<Result<(), Problem>> {
    let (mechanic, ..) = MECHANICS.iter().find(|(_, keys, _)| keys.split_whitespace().any(|name| key.is(name)))?;
    let is_default = if ON_BY_DEFAULT.iter().any(|name| key.is(name)) {
        value.is("true")
    } else {
        value.is_nothing() || value.is("false") || value.is("0")
    };
    Some(if is_default { Ok(()) } else { Err(refusal(key, mechanic)) })
}

/// What keeps a game of Fairy-Stockfish's from being played.
pub fn mechanic_of_game(name: &str) -> Option<&'static str> {
    let needs_it = |games: &str| games.split_whitespace().any(|game| game.eq_ignore_ascii_case(name));
    MECHANICS.iter().find(|(.., games)| needs_it(games)).map(|&(mechanic, ..)| mechanic)
}
