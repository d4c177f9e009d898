"""Reads what `khanjar analyse` has made of the games in analysing.rs."""

import sys

import chess.engine
import chess.pgn

with open(sys.argv[1], encoding="utf-8") as file:
    first, second = chess.pgn.read_game(file), chess.pgn.read_game(file)

assert not first.errors and not second.errors
assert second.board().uci_variant == "crazyhouse"
*moves, mate = first.mainline()
assert all(node.eval() is not None for node in moves) and mate.board().is_checkmate()
assert moves[2].nags == {chess.pgn.NAG_SPECULATIVE_MOVE} and "early" in moves[2].comments
assert "g6" in [node.san() for node in moves[2].variations]
blunder = moves[-1]
assert blunder.nags == {chess.pgn.NAG_BLUNDER} and blunder.eval().white() == chess.engine.Mate(1)
assert f"{blunder.parent.variations[1].san()} was best" in " ".join(blunder.comments)
