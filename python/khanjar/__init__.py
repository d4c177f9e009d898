"""Khanjar is a chess-variant engine. This package offers its rules as `Game` and its search as `Searcher`.

>>> import khanjar
>>> game = khanjar.Game("janus")
>>> game.play(khanjar.Searcher().search(game, nodes=10_000).line[0])
>>> game.white_to_move()
False
"""

from khanjar._native import Analysis, Board, Ending, Error, Game, PgnGame, Searcher, __version__, read_pgn, variants

__all__ = ["Analysis", "Board", "Ending", "Error", "Game", "PgnGame", "Searcher", "__version__", "read_pgn", "variants"]
