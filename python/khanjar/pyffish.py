"""The functions of pyffish, answered by Khanjar: `import khanjar.pyffish as sf`.

A position is a variant, a FEN or "startpos", and the moves since. A result is for the side to move: `VALUE_MATE` is a
win. Bad input raises `error`, which is a `ValueError`.
"""

import warnings
from collections.abc import Sequence

from khanjar import _native

error = _native.Error

VALUE_MATE = 32000
VALUE_DRAW = 0

NOTATION_DEFAULT = 0
NOTATION_SAN = 1
NOTATION_LAN = 2
NOTATION_SHOGI_HOSKING = 3
NOTATION_SHOGI_HODGES = 4
NOTATION_SHOGI_HODGES_NUMBER = 5
NOTATION_JANGGI = 6
NOTATION_XIANGQI_WXF = 7
NOTATION_THAI_SAN = 8
NOTATION_THAI_LAN = 9

FEN_OK = 1
FEN_INVALID_PROMOTED_PIECE = -12

# The options of Fairy-Stockfish's search and protocols, on which no function here depends.
_IGNORED_OPTIONS = (
    "Clear Hash,Debug Log File,EvalFile,Hash,Move Overhead,MultiPV,nodestime,Ponder,Skill Level,Slow Mover,"
    "Syzygy50MoveRule,SyzygyPath,SyzygyProbeDepth,SyzygyProbeLimit,Threads,UCI_AnalyseMode,UCI_Chess960,UCI_Elo,"
    "UCI_LimitStrength,UCI_ShowWDL,UCI_Variant,Use NNUE,usemillisec"
)


def _line(variant: str, fen: str, movelist: Sequence[str], chess960: bool) -> _native.Line:
    return _native.Line(_native.Variant(variant, bool(chess960)), fen, movelist)


def _ending(result: int | None) -> tuple[bool, int]:
    return result is not None, (result or 0) * VALUE_MATE


def _warn_of(skipped: list[str]) -> None:
    for cause in skipped:
        warnings.warn(cause, stacklevel=3)


def version() -> tuple[int, int, int]:
    """The release of pyffish that this module follows."""
    return (0, 0, 90)


def info() -> str:
    """The engine that answers."""
    return f"Khanjar {_native.__version__}"


def variants() -> list[str]:
    """The names of all games, loaded ones included."""
    return sorted({"normal", *_native.loaded_variants()})


def set_option(name: str, value: object) -> None:
    """`VariantPath` loads files of variants. Fairy-Stockfish's other options have no effect."""
    key = str(name).lower()
    if key == "variantpath":
        if value not in ("", "<empty>"):
            _warn_of(_native.load_variant_files(str(value)))
    elif key == "tsumemode":
        if value == "true":
            raise error("TsumeMode is not supported")
    elif key not in _IGNORED_OPTIONS.lower().split(","):
        raise error(f"there is no option '{name}'")


def load_variant_config(config: str) -> None:
    """Adds the games of an INI text. A section with an error is skipped, with a warning."""
    _warn_of(_native.load_variants(config))


def start_fen(variant: str) -> str:
    """The position that a game starts from."""
    return _native.Variant(variant, False).start_fen()


def two_boards(variant: str) -> bool:
    """Whether a partner on another board fills the hand."""
    return _native.Variant(variant, False).two_boards()


def captures_to_hand(variant: str) -> bool:
    """Whether a captured piece goes to the capturer's hand."""
    return _native.Variant(variant, False).captures_to_hand()


def get_san(variant: str, fen: str, move: str, chess960: bool = False, notation: int = NOTATION_DEFAULT) -> str:
    """A move in one of the notations."""
    return get_san_moves(variant, fen, [move], chess960, notation)[0]


def get_san_moves(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False, notation: int = NOTATION_DEFAULT
) -> list[str]:
    """A series of moves in one of the notations."""
    return _line(variant, fen, movelist, chess960).san_moves(notation)


def legal_moves(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> list[str]:
    """Every legal move in coordinates, in no particular order."""
    return _line(variant, fen, movelist, chess960).legal_moves()


def get_fen(
    variant: str,
    fen: str,
    movelist: Sequence[str],
    chess960: bool = False,
    sfen: bool = False,
    show_promoted: bool = False,
    count_started: int = 0,
) -> str:
    """The position after the moves.

    `show_promoted` marks a former pawn with `~` in every game. `count_started` is the half-move on which a player began
    to count in makruk: 0 leaves that to the rules, and -1 says that nobody has.
    """
    line = _line(variant, fen, movelist, chess960)
    return line.sfen(bool(show_promoted)) if sfen else line.fen(bool(show_promoted), count_started)


def get_fog_fen(fen: str, variant: str, chess960: bool = False) -> str:
    """The position with `*` on each square that the side to move neither holds nor can move to."""
    return _line(variant, fen, [], chess960).fog_fen()


def gives_check(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> bool:
    """Whether the side to move is in check."""
    return _line(variant, fen, movelist, chess960).in_check()


def is_capture(variant: str, fen: str, movelist: Sequence[str], move: str, chess960: bool = False) -> bool:
    """Whether `move` captures."""
    return _line(variant, fen, movelist, chess960).is_capture(move)


def piece_to_partner(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> str:
    """The piece that the last move has captured, as it was before any promotion; empty if there is none."""
    return _line(variant, fen, movelist, chess960).piece_to_partner()


def game_result(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> int:
    """The result, given that there is no legal move."""
    return _line(variant, fen, movelist, chess960).result_without_moves() * VALUE_MATE


def is_immediate_game_end(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> tuple[bool, int]:
    """Whether a rule of the variant other than mate or stalemate has ended the game, and the result."""
    return _ending(_line(variant, fen, movelist, chess960).immediate_result())


def is_optional_game_end(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False, count_started: int = 0
) -> tuple[bool, int]:
    """Whether a repetition or a count of moves lets a player end the game, and the result."""
    return _ending(_line(variant, fen, movelist, chess960).optional_result(count_started))


def has_insufficient_material(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False
) -> tuple[bool, bool]:
    """Whether White, and whether Black, lacks the pieces to win."""
    return _line(variant, fen, movelist, chess960).insufficient_material()


def validate_fen(fen: str, variant: str, chess960: bool = False) -> int:
    """`FEN_OK`, or pyffish's code for what is wrong."""
    return _native.Variant(variant, bool(chess960)).validate_fen(fen)
