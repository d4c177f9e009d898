"""Random games in every game of pyffish, with each function asked of both.

`KHANJAR_TEST_ROUNDS` multiplies the work.
"""

import os
import random

import pyffish
import pytest

import khanjar.pyffish as sf

ROUNDS = int(os.environ.get("KHANJAR_TEST_ROUNDS", "1"))
WALLED = {
    "ataxx": "P5p/7/2*1*2/7/2*1*2/7/p5P w - - 0 1",
    "chess": "rnbqkbnr/pppppppp/8/2*5/5*2/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "crazyhouse": "rnbqkbnr/pppppppp/3*4/8/8/4*3/PPPPPPPP/RNBQKBNR/ w KQkq - 0 1",
}
SHUFFLED = {
    "chess": "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w GBgb - 0 1",
    "crazyhouse": "nrkrbbqn/pppppppp/8/8/8/8/PPPPPPPP/NRKRBBQN[] w DBdb - 0 1",
    "seirawan": "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R[HEhe] w HABhab - 0 1",
    "caparandom": "r4k3r/pppppppppp/10/10/10/10/PPPPPPPPPP/R4K3R w JAja - 0 1",
}
GAMES = [
    *((variant, "startpos", False) for variant in pyffish.variants()),
    *((variant, start, False) for variant, start in WALLED.items()),
    *((variant, start, True) for variant, start in SHUFFLED.items()),
]


def random_game(variant, start, chess960, rng):
    """Some games prefer captures, to reach endings, and some go to and fro, to repeat."""
    greed, inertia = rng.choice([(0, 0), (0.9, 0), (0.5, 0), (0.3, 0.9)])
    moves, fen = [], start
    for _ in range(rng.choice([40, 120, 240])):
        legal = sorted(sf.legal_moves(variant, start, moves, chess960))
        if not legal or sf.is_optional_game_end(variant, start, moves, chess960)[0]:
            break
        choices = rng.sample(legal, min(len(legal), 8))
        if len(moves) > 4 and moves[-4] in legal and rng.random() < inertia:
            choices = [moves[-4]]
        elif len(moves) > 2 and (back := moves[-2][2:] + moves[-2][:2]) in legal and rng.random() < inertia:
            choices = [back]
        elif rng.random() < greed:
            choices.sort(key=lambda move: not sf.is_capture(variant, fen, [], move, chess960))
        moves.append(choices[0])
        fen = sf.get_fen(variant, start, moves, chess960)
    return moves


def questions(variant, start, chess960, rng):
    moves = random_game(variant, start, chess960, rng)
    has_gating = variant in ("seirawan", "shouse")
    # WXF has no spelling for a drop, a wall or a gate.
    has_wxf = not has_gating and not any(sign in move for move in moves for sign in "@,")
    notations = [notation for notation in range(10) if has_wxf or notation != sf.NOTATION_XIANGQI_WXF]
    for notation in sf.NOTATION_DEFAULT, rng.choice(notations[1:]):
        yield "get_san_moves", (variant, start, moves, chess960, notation)
    yield "get_fen", (variant, start, moves, chess960, True, True)
    for name in "is_immediate_game_end", "has_insufficient_material", "piece_to_partner", "gives_check":
        yield name, (variant, start, moves, chess960)
    count_started = rng.choice([0, -1, len(moves) // 2])
    yield "is_optional_game_end", (variant, start, moves, chess960, count_started)
    yield "get_fen", (variant, start, moves, chess960, False, True, count_started)
    yield "legal_moves", (variant, start, moves, chess960)
    if not sf.legal_moves(variant, start, moves, chess960):
        yield "game_result", (variant, start, moves, chess960)

    ply = rng.randrange(len(moves))
    yield "get_fen", (variant, start, moves[:ply], chess960)
    fen = sf.get_fen(variant, start, moves[:ply], chess960)
    # pyffish refuses some of the gates that it has written itself.
    if not has_gating:
        yield "validate_fen", (fen, variant, chess960)
    yield "get_fog_fen", (fen, variant, chess960)
    yield "legal_moves", (variant, fen, [], chess960)
    move = rng.choice(sorted(sf.legal_moves(variant, fen, [], chess960)))
    yield "is_capture", (variant, fen, [], move, chess960)
    yield "get_san", (variant, fen, move, chess960, rng.choice(notations[:7]))


def answer(module, name, arguments):
    result = getattr(module, name)(*arguments)
    if name == "legal_moves":
        return set(result)
    # Without an end, pyffish's result is whatever was in memory.
    return (False, 0) if name.endswith("game_end") and not result[0] else result


@pytest.mark.parametrize(("variant", "start", "chess960"), GAMES)
def test_random_games_agree(variant, start, chess960):
    for name in "start_fen", "two_boards", "captures_to_hand":
        assert getattr(sf, name)(variant) == getattr(pyffish, name)(variant)
    rng = random.Random(variant)
    for _ in range(ROUNDS):
        for name, arguments in questions(variant, start, chess960, rng):
            assert answer(sf, name, arguments) == answer(pyffish, name, arguments), f"{name}{arguments}"


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("chess", ""),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 x"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - x 1"),
        ("chess", "8/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w K - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K1R1 w K - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 x - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Q w - - 0 1"),
        ("chess", "4k3/8/7/8/8/8/8/4K3 w - - 0 1"),
        ("chess", "8/8/8/8/8/8/4k3/4K3 w - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4KZ2 w - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 1"),
        ("minishogi", "4k/5/5/5/K+G3[] w - - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 3+x 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1"),
    ],
)
def test_a_faulty_fen_gets_the_same_code(variant, fen):
    assert sf.validate_fen(fen, variant) == pyffish.validate_fen(fen, variant)


@pytest.mark.parametrize(
    ("name", "variant", "fen", "moves"),
    [
        # An en passant capture that a pin forbids.
        ("get_fen", "chess", "4k3/3p4/8/K3P2r/8/8/8/8 b - - 0 1", ["d7d5"]),
        ("get_fen", "chess", "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2", []),
        ("game_result", "minishogi", "3rk/3p1/4G/5/K4[P] w - - 0 1", ["P@e4"]),
        # The waiting side is in check, and then both are.
        ("gives_check", "chess", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1", []),
        ("gives_check", "chess", "r3k3/8/8/8/8/8/8/K3R3 w - - 0 1", []),
        ("has_insufficient_material", "chess", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1", []),
    ],
)
def test_what_random_games_seldom_reach(name, variant, fen, moves):
    assert getattr(sf, name)(variant, fen, moves) == getattr(pyffish, name)(variant, fen, moves)


def test_two_golds_that_turn_into_different_pieces_are_rivals():
    arguments = ("kyotoshogi", "k4/p1+N1P/3+L1/2n1K/S3S[L] w - - 5 15", "d3c3-", False, sf.NOTATION_SAN)
    assert sf.get_san(*arguments) == pyffish.get_san(*arguments)


def test_every_name_is_there():
    for name in dir(pyffish):
        if name.isupper():
            assert getattr(sf, name) == getattr(pyffish, name)
        elif not name.startswith("_"):
            assert callable(getattr(sf, name))
    assert sf.version() == pyffish.version()
    assert set(sf.variants()) > set(pyffish.variants())
