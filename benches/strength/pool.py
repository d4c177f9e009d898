"""Plays Khanjar against a peer in many games, and prints the Elo of each and of the whole pool.

python3 pool.py KHANJAR PEER [--trained | --random FIRST-SEED COUNT] [--eval FILE] [--games N] [--folder FOLDER]

The games are kept in the folder, so a run that was stopped goes on, and one with more games adds to them.
"""

import argparse
import math
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import random_variants

# Between them they have every mechanic.
SHIPPED = """
    capablanca grand shako shatranj spartan knightmate berolina grasshopper seirawan makruk
    3check kingofthehill racingkings horde extinction antichess losers atomic duck breakthrough
    crazyhouse minishogi shogi placement xiangqi janggi sittuyin isolation ataxx clobber
"""
# Each has a network of its own.
TRAINED = "chess capablanca crazyhouse atomic antichess 3check kingofthehill shogi xiangqi makruk grand shako"


@dataclass
class Result:
    name: str
    # The pairs of games in which Khanjar made 0, 1/2, 1, 1 1/2 and 2 points.
    pairs: list[int]

    def mean(self) -> float:
        return sum(count * index / 4 for index, count in enumerate(self.pairs)) / sum(self.pairs)

    def variance(self) -> float:
        """Of the mean. As in `khanjar match`, results that never vary still get an interval."""
        total = sum(self.pairs)
        squares = sum(count * (index / 4 - self.mean()) ** 2 for index, count in enumerate(self.pairs))
        return max(squares, 0.5) / total**2


def elo(score: float) -> str:
    return f"{400 * math.log10(score / (1 - score)):+.0f}" if 0 < score < 1 else "+inf" if score >= 1 else "-inf"


def row(name: str, games: int, mean: float, variance: float) -> str:
    margin = 1.96 * math.sqrt(variance)
    return f"| {name} | {games} | {mean:.0%} | {elo(mean)} ({elo(mean - margin)} to {elo(mean + margin)}) |"


def play(args: argparse.Namespace, name: str, flags: list[str]) -> Result:
    command = [args.khanjar, "match", "--variant", name, "--engine", args.khanjar, "--engine", args.peer, *flags]
    command += ["--games", str(args.games), "--tc", args.tc, "--concurrency", str(args.concurrency), "--seed", "1"]
    command += ["--option", "Hash=16", "--option", "2:Move Overhead=0", "--margin", "0.1"]
    command += ["--adjudicate-win", "1000", "4", "--max-moves", "150"]
    command += ["--pgn", str(args.folder / f"{name}.pgn"), "--resume"]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    (pairs,) = re.findall(r"^Pairs +([\d, ]+) with", report, re.MULTILINE)
    return Result(name, [int(count) for count in pairs.split(",")])


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays Khanjar against a peer in many games.")
    parser.add_argument("khanjar")
    parser.add_argument("peer")
    pools = parser.add_mutually_exclusive_group()
    pools.add_argument("--trained", action="store_true", help="the games that have networks of their own")
    pools.add_argument("--random", nargs=2, type=int, metavar=("FIRST-SEED", "COUNT"), help="random variants")
    parser.add_argument("--eval", type=Path, help="Khanjar's EvalFile")
    parser.add_argument("--games", type=int, default=20, help="of each variant")
    parser.add_argument("--tc", default="2+0.02")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--folder", type=Path, default=Path("pool"))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    names, flags = (TRAINED if args.trained else SHIPPED).split(), []
    if args.random:
        seeds, file = range(args.random[0], sum(args.random)), args.folder / "random.ini"
        file.write_text(random_variants.ini(seeds), encoding="utf-8")
        names, flags = [random_variants.name(seed) for seed in seeds], ["--variants", str(file)]
    if args.eval:
        flags += ["--option", f"1:EvalFile={args.eval.resolve()}"]

    print("| Variant | Games | Score | Elo, with its 95% interval |\n|---|--:|--:|---|")
    results = []
    for name in names:
        results.append(result := play(args, name, flags))
        print(row(name, 2 * sum(result.pairs), result.mean(), result.variance()), flush=True)
    pooled = Result("all", [sum(counts) for counts in zip(*(result.pairs for result in results), strict=True)])
    print(row(pooled.name, 2 * sum(pooled.pairs), pooled.mean(), pooled.variance()))


if __name__ == "__main__":
    main()
