"""Times `legal_moves` and `get_fen` of `khanjar.pyffish` against pyffish's, in processor time.

    pip install . pyffish && python benches/pyffish_speed.py [VARIANT...]

Each call has a position of its own, from seeded random games, and both modules get the same ones in turns.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import pyffish

import khanjar.pyffish as sf

VARIANTS = ["chess", "crazyhouse", "shogi", "xiangqi", "janggi", "coregal", "atomic", "seirawan", "duck", "amazons"]
PLIES = [0, 20, 200]
GAMES = 10
ROUNDS = 3

Position = tuple[str, str, list[str]]


def random_games(variant: str) -> list[list[str]]:
    """The longest of several, as a random game may end early."""
    rng, games = random.Random(1), []
    for _ in range(3 * GAMES):
        moves: list[str] = []
        while len(moves) < PLIES[-1] and (legal := sf.legal_moves(variant, "startpos", moves)):
            moves.append(rng.choice(sorted(legal)))
        games.append(moves)
    return sorted(games, key=len)[-GAMES:]


def microseconds(function: Callable[[str, str, list[str]], object], positions: list[Position]) -> float:
    start = time.process_time()
    for position in positions:
        function(*position)
    return 1e6 * (time.process_time() - start) / len(positions)


def main() -> None:
    print(f"{'game':18}{'function':13}{'moves':>5}{'pyffish µs':>12}{'Khanjar µs':>12}{'ratio':>8}")
    for variant in sys.argv[1:] or VARIANTS:
        games = random_games(variant)
        for name in "legal_moves", "get_fen":
            for plies in PLIES:
                # Without a list of moves, the position is given as a FEN from the middle of the game.
                positions: list[Position] = [
                    (variant, sf.start_fen(variant), game[:plies])
                    if plies
                    else (variant, sf.get_fen(variant, "startpos", game[:20]), [])
                    for game in games
                ]
                rounds = [[microseconds(getattr(it, name), positions) for it in (pyffish, sf)] for _ in range(ROUNDS)]
                theirs, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
                length = statistics.mean(len(moves) for *_, moves in positions)
                print(f"{variant:18}{name:13}{length:5.0f}{theirs:12.0f}{ours:12.1f}{theirs / ours:8.1f}", flush=True)


if __name__ == "__main__":
    main()
