"""Fits the parameters of `UCI_ShowWDL` to self-play, and prints them for src/engine/wdl.rs.

python3 wdl.py KHANJAR [--games N] [--nodes N]
"""

import argparse
import math
import random
import re
import subprocess
from collections import Counter

WITH_HANDS = ["crazyhouse", "shogi"]
WITHOUT_HANDS = [
    *["janus", "jchess", "sissastyle", "maetakai", "chess", "capablanca", "grand", "shako"],
    *["atomic", "antichess", "3check", "kingofthehill", "xiangqi"],
]
# So often drawn that they would not speak for other games.
DRAWISH = ["jetan", "makruk"]
RANDOM_PLIES = 4
MAX_PLIES = 400

# How many positions had these centipawns, this fullness of the board and these half-points for the mover.
Samples = Counter[tuple[int, float, int]]


class Engine:
    def __init__(self, path: str, variant: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(f"setoption name Hash value 2\nsetoption name UCI_Variant value {variant}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        """The answer, up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        answer = ""
        for line in self.process.stdout:
            answer += line
            if line.startswith(last):
                return answer
        raise EOFError(answer)


def play(engine: Engine, nodes: int, rng: random.Random) -> Samples:
    moves: list[str] = []
    scores, pieces = {}, []
    engine.ask("ucinewgame\nisready", "readyok")
    while True:
        shown = engine.ask(f"position startpos moves {' '.join(moves)}\nd", "Result")
        ((board, side),) = re.findall(r"Fen: ([^ \[]+)\S* (\w)", shown)
        pieces.append(sum(map(str.isalpha, board)))
        if (result := shown.split()[-1]) != "*" or len(moves) == MAX_PLIES:
            break
        if len(moves) < RANDOM_PLIES:
            legal = re.findall(r"^(\S+): 1$", engine.ask("go perft 1", "Nodes"), re.MULTILINE)
            moves.append(rng.choice(sorted(legal)))
            continue
        answer = engine.ask(f"go nodes {nodes}", "bestmove")
        kind, value = re.findall(r"score (\w+) (-?\d+)", answer)[-1]
        if kind == "cp":
            scores[len(moves)] = (int(value), side)
        moves.append(answer.split("bestmove ")[1].split()[0])
    whites = {"1-0": 2, "0-1": 0}.get(result, 1)
    return Counter(
        (round(score, -1), round(min(pieces[ply] / pieces[0], 1), 1), whites if side == "w" else 2 - whites)
        for ply, (score, side) in scores.items()
    )


def chances(parameters: list[float], score: int, fullness: float) -> list[float]:
    """Of a loss, a draw and a win."""
    empty, full, spread = parameters
    loss, win = (0.5 + math.tanh((own - empty - (full - empty) * fullness) / spread / 2) / 2 for own in (-score, score))
    return [loss, 1 - loss - win, win]


def fit(samples: Samples) -> list[float]:
    """By maximum likelihood, with a compass search."""

    def loss(parameters: list[float]) -> float:
        return -sum(
            count * math.log(max(chances(parameters, score, fullness)[result], 1e-6))
            for (score, fullness, result), count in samples.items()
        )

    best, step = [129.0, 65.0, 193.0], 64.0
    while step >= 4:
        nearby = [[*best[:at], best[at] + way, *best[at + 1 :]] for at in range(3) for way in (-step, step)]
        better = min([best, *(parameters for parameters in nearby if min(parameters) >= 1)], key=loss)
        best, step = better, step / 2 if better == best else step
    return best


def calibration_error(samples: Samples, parameters: list[float]) -> float:
    """The mean distance between a predicted chance and the frequency of what was predicted, over ten bins."""
    errors = [[0.0] * 11 for _ in range(3)]
    for (score, fullness, result), count in samples.items():
        for predicted, chance in enumerate(chances(parameters, score, fullness)):
            errors[predicted][int(10 * chance)] += count * (chance - (predicted == result))
    return sum(abs(error) for row in errors for error in row) / (3 * samples.total())


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the parameters of UCI_ShowWDL to self-play.")
    parser.add_argument("khanjar")
    parser.add_argument("--games", type=int, default=100, help="of each variant")
    parser.add_argument("--nodes", type=int, default=2000)
    args = parser.parse_args()

    samples: dict[str, Samples] = {}
    for name in WITH_HANDS + WITHOUT_HANDS + DRAWISH:
        engine, rng = Engine(args.khanjar, name), random.Random(1)
        samples[name] = sum((play(engine, args.nodes, rng) for _ in range(args.games)), Samples())
        engine.process.communicate("quit\n")
        parameters = fit(samples[name])
        print(f'("{name}", {parameters}), // off by {calibration_error(samples[name], parameters):.1%}', flush=True)
    for group, names in [("WITH_HANDS", WITH_HANDS), ("WITHOUT_HANDS", WITHOUT_HANDS)]:
        print(f"const {group}: Parameters = {fit(sum((samples[name] for name in names), Samples()))};")


if __name__ == "__main__":
    main()
