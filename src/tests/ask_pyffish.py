"""Tells what Fairy-Stockfish makes of some positions.

The argument is a file of variants. Each line of the input has a variant, the moves from its start, and some legal moves
to spell, with tabs between. Each line of the output has the result, the FEN, the legal moves and the SAN of those
given; or only "unknown" or "illegal".
"""

import sys
from pathlib import Path

import pyffish


def result(variant, fen, moves, now, can_move):
    if not can_move:
        value = pyffish.game_result(variant, fen, moves)
    else:
        has_ended, value = pyffish.is_optional_game_end(variant, fen, moves)
        if not has_ended:
            return "dead" if all(pyffish.has_insufficient_material(variant, fen, moves)) else "*"
    if value == 0:
        return "1/2-1/2"
    return "1-0" if (value > 0) == (now.split()[1] == "w") else "0-1"


def answer(variant, moves, to_spell):
    fen = pyffish.start_fen(variant)
    chess960 = variant in ("fischerandom", "caparandom")
    try:
        legal = sorted(set(pyffish.legal_moves(variant, fen, moves, chess960)))
    except (ValueError, SystemError):
        return ["illegal"]
    now = pyffish.get_fen(variant, fen, moves, chess960)
    spelt = [
        pyffish.get_san(variant, now, move, chess960, pyffish.NOTATION_SAN) if move in legal else "?"
        for move in to_spell
    ]
    return [result(variant, fen, moves, now, bool(legal)), now, " ".join(legal), " ".join(spelt)]


def main():
    pyffish.load_variant_config(Path(sys.argv[1]).read_text(encoding="utf-8"))
    known = set(pyffish.variants())
    for line in sys.stdin:
        variant, moves, to_spell = line.split("\t")
        print("\t".join(answer(variant, moves.split(), to_spell.split())) if variant in known else "unknown")


if __name__ == "__main__":
    main()
