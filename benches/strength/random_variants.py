"""Prints seeded random variants as an INI file that Khanjar and Fairy-Stockfish read alike.

python3 random_variants.py FIRST-SEED COUNT
"""

import random
import sys

LEAPS = ["W", "F", "D", "A", "N", "N", "H", "C", "Z", "K"]
PARTS = ["fW", "fF", "sW", "vW", "fN", "bN", "fA", "fD", "nN", "mW", "cF", "mN", "cN", "cW"]
RIDES = ["R", "B", "R", "B", "R2", "R3", "R4", "B2", "B3", "B4", "fR", "vR", "sR", "fB", "mRcpR", "mRcB", "mBcR", "gQ"]
ORTHODOX = ["N", "B", "R", "Q", "BN", "RN"]
LETTERS = "abcdef"

# Each with its chance.
ENDINGS: dict[str, float] = {
    "mate": 10,
    "checks": 2,
    "hill": 2,
    "campmate": 2,
    "extinction": 2,
    "regicide": 1,
    "bare": 2,
    "stalemate": 1,
    "giveaway": 1.5,
    "losers": 0.5,
    "atomic": 1.5,
    "drops": 4,
}


def betza(rng: random.Random) -> str:
    """A piece that has some move in every direction, and perhaps a part of another."""
    if rng.random() < 0.25:
        return rng.choice(ORTHODOX)
    main = rng.choice(LEAPS + RIDES[:10])
    others = [atom for atom in LEAPS + PARTS + RIDES if not overlap(main, atom)]
    return main + rng.choice(others) if rng.random() < 0.75 else main


def overlap(first: str, second: str) -> bool:
    """Engines differ on a piece that names one direction twice."""
    lines = {"W": "+", "R": "+", "F": "x", "B": "x", "K": "+x", "Q": "+x"}
    first_lines, second_lines = (
        set("".join(lines.get(letter, letter) for letter in atom if letter.isupper())) for atom in (first, second)
    )
    return bool(first_lines & second_lines)


def ending_keys(ending: str, rng: random.Random, files: int, ranks: int, letters: str) -> dict[str, str]:
    commoner = {"king": "-", "commoner": "k"}
    if ending == "hill":
        middle = [sorted({(size - 1) // 2, size // 2}) for size in (files, ranks)]
        hill = " ".join(f"{chr(ord('a') + file)}{rank + 1}" for file in middle[0] for rank in middle[1])
        return {"flagPiece": "k", "flagRegionWhite": hill, "flagRegionBlack": hill}
    return {
        "mate": {},
        "checks": {"checkCounting": "true"},
        "campmate": {"flagPiece": "k", "flagRegionWhite": f"*{ranks}", "flagRegionBlack": "*1"},
        "extinction": commoner | {"extinctionValue": "loss", "extinctionPieceTypes": "k" + rng.choice(letters + "p")},
        "regicide": commoner | {"extinctionValue": "loss", "extinctionPieceTypes": "k"},
        "bare": {"extinctionValue": "loss", "extinctionPieceTypes": "*", "extinctionPieceCount": "1"},
        "stalemate": {"stalemateValue": "loss"},
        "giveaway": commoner
        | {"mustCapture": "true", "stalemateValue": "win", "extinctionValue": "win", "extinctionPieceTypes": "*"},
        "losers": {"mustCapture": "true", "checkmateValue": "win", "stalemateValue": "win"}
        | {"extinctionValue": "win", "extinctionPieceTypes": "*", "extinctionPieceCount": "1"},
        "atomic": commoner | {"blastOnCapture": "true", "extinctionValue": "loss", "extinctionPieceTypes": "k"},
        "drops": {"pieceDrops": "true", "capturesToHand": "true"},
    }[ending]


def section(seed: int) -> str:
    rng = random.Random(seed)
    files, ranks = rng.choice([6, 7, 8, 8, 8, 9, 10, 10, 12]), rng.choice([6, 7, 8, 8, 8, 9, 10])
    letters = LETTERS[: rng.randint(3, min(len(LETTERS), files - 2))]
    back_rank = list(letters) + rng.choices(letters, k=files - 1 - len(letters))
    rng.shuffle(back_rank)
    back_rank.insert(files // 2, "k")
    army = ["".join(back_rank), "p" * files]
    board = "/".join(army + [str(files)] * (ranks - 4) + [rank.upper() for rank in reversed(army)])
    (ending,) = rng.choices(list(ENDINGS), list(ENDINGS.values()))
    hands, checks = "[]" * (ending == "drops"), "{0}+{0} ".format(rng.randint(2, 5)) * (ending == "checks")
    keys = {"maxFile": str(files), "maxRank": str(ranks), "castling": "false"}
    keys |= dict.fromkeys(["knight", "bishop", "rook", "queen"], "-")
    keys |= {f"customPiece{number}": f"{letter}:{betza(rng)}" for number, letter in enumerate(letters, 1)}
    keys |= {
        "startFen": f"{board}{hands} w - - {checks}0 1",
        "promotionRegionWhite": f"*{ranks}",
        "promotionPieceTypes": "".join(sorted(rng.sample(letters, rng.randint(1, len(letters))))),
        "doubleStep": "true" if ranks >= 8 and rng.random() < 0.8 else "false",
        "doubleStepRegionBlack": f"*{ranks - 1}",
    }
    keys |= ending_keys(ending, rng, files, ranks, letters)
    return f"[{name(seed)}:chess]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())


def name(seed: int) -> str:
    return f"random{seed}"


def ini(seeds: range) -> str:
    return "\n".join(map(section, seeds))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(ini(range(first, first + count)), end="")
