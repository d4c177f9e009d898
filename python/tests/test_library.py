"""The package's own API."""

import copy
import doctest
import io
import signal
import subprocess
import sys
import threading
from pathlib import Path

import chess.pgn
import pytest

import khanjar
from khanjar import Game, Searcher


def test_the_examples_run():
    for results in doctest.testmod(khanjar), doctest.testfile(Path(__file__).parents[2] / "docs/python.md", False):
        assert results.attempted > 0
        assert results.failed == 0


def test_a_game_is_played_to_mate_and_taken_back():
    game = Game()
    for move in "f3", "e5", "g4":
        game.play_san(move)
    before = copy.deepcopy(game)
    assert game.san("d8h4") == "Qh4#"
    game.play(move="d8h4")
    assert (game.in_check(), game.white_to_move(), game.legal_moves()) == (True, True, [])
    assert (game.ending().result, game.ending().reason) == ("0-1", "checkmate")
    assert game.board().squares[3][7] == "q"
    assert game.board() != before.board()
    assert game.undo()
    assert (game.key(), game.fen(), game.ending()) == (before.key(), before.fen(), None)


def test_a_game_comes_from_an_ini_text_and_a_fen():
    game = Game("riders", "7k/8/8/8/8/8/8/N6K w", ini="[riders:chess]\ncustomPiece1 = n:NN")
    assert "a1d7" in game.legal_moves()
    assert game.evaluate() > 0
    assert game.variant() not in khanjar.variants()


def test_python_chess_reads_the_pgn_and_writes_one_that_is_read():
    game = Game("crazyhouse")
    for move in "e2e4", "d7d5", "e4d5", "d8d5", "P@e4":
        game.play(move)
    theirs = chess.pgn.read_game(io.StringIO(game.pgn(White="Ann", Result="0-1")))
    assert [move.uci() for move in theirs.mainline_moves()] == game.moves()
    [read] = khanjar.read_pgn(str(theirs))
    assert (read.game.fen(), read.tag("White"), read.result) == (game.fen(), "Ann", "0-1")


def test_perft_counts():
    assert [Game().perft(depth) for depth in range(4)] == [1, 20, 400, 8902]


def test_progress_comes_on_the_calling_thread():
    heard = []
    lines = Searcher().analyse(
        Game("jetan"), depth=3, lines=2, progress=lambda lines: heard.append((threading.get_ident(), lines))
    )
    assert [(thread, lines[1].depth) for thread, lines in heard] == [(threading.get_ident(), d) for d in (1, 2, 3)]
    assert [line.line for line in lines] == [line.line for line in heard[-1][1]]


def test_another_thread_runs_during_a_search_and_stops_it():
    stop, game = threading.Event(), Game("janus")
    threading.Timer(0.05, stop.set).start()
    [best] = Searcher().analyse(game, stop=stop)
    assert stop.is_set()
    assert best.line[0] in game.legal_moves()


def test_an_exception_in_progress_ends_the_search_and_spares_the_searcher():
    searcher = Searcher()
    with pytest.raises(khanjar.Error, match="busy"):
        searcher.analyse(Game(), progress=lambda _: searcher.search(Game(), depth=1))
    assert searcher.search(Game("chess", "k7/8/1K6/8/8/8/8/7R w"), seconds=0.05).mate_in == 1


@pytest.mark.parametrize("work", ["Searcher().search(game, depth=99)", "game.perft(20)"])
def test_ctrl_c_stops_long_work(work):
    # The timer's thread can print only if the work has let go of the interpreter.
    script = f"""
import signal, threading
from khanjar import *
signal.signal(signal.SIGINT, signal.default_int_handler)
game = Game("janus")
threading.Timer(0.2, print, ["working"]).start()
try:
    {work}
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True) as python:
        watchdog = threading.Timer(30, python.kill)
        watchdog.start()
        first = python.stdout.readline()
        python.send_signal(signal.SIGINT)
        rest = python.stdout.read()
        watchdog.cancel()
    assert (first, rest) == ("working\n", "stopped\n")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Game("chezz"), khanjar.Error, "did you mean 'chess'"),
        (lambda: Game("chess", "8/8"), khanjar.Error, "2 ranks"),
        (lambda: Game("chess", "9" * 10**6), khanjar.Error, "1 ranks"),
        (lambda: Game("a", ini="[a:chess]\nmaxFile = 99"), khanjar.Error, "skipped"),
        (lambda: Game(b"chess"), TypeError, "bytes"),
        (lambda: Game("\ud800"), UnicodeError, "surrogate"),
        (lambda: Game().play("e2e5"), khanjar.Error, "illegal"),
        (lambda: Game().play_san("é\0"), khanjar.Error, "no move"),
        (lambda: Game().perft(65), khanjar.Error, "64"),
        (lambda: Game().perft(-1), OverflowError, None),
        (lambda: Game().pgn(Round=1), TypeError, "int"),
        (lambda: Game().pgn(FEN=""), khanjar.Error, "follows from the game"),
        (lambda: khanjar.read_pgn("\n1. e5 *"), khanjar.Error, "line 2"),
        (lambda: Searcher().search(Game()), khanjar.Error, "give one of"),
        (lambda: Searcher().search(Game(), depth=1, nodes=1), khanjar.Error, "only one"),
        (lambda: Searcher().search(Game(), nodes=10**30), OverflowError, None),
        (lambda: Searcher().search(Game(), seconds=float("nan")), khanjar.Error, "cannot last"),
        (lambda: Searcher().search(Game(), seconds=-1), khanjar.Error, "cannot last"),
        (lambda: Searcher().search("chess", depth=1), TypeError, "Game"),
        (lambda: Searcher().analyse(Game(), lines=0), khanjar.Error, "at least 1"),
        (lambda: Searcher().analyse(Game(), stop=True), AttributeError, "is_set"),
        (lambda: Searcher().analyse(Game(), progress=1), TypeError, "not callable"),
    ],
)
def test_bad_input_raises(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize(
    "limit", [{"seconds": 1.8e19}, {"depth": 2**32 - 1}, {"nodes": 0}, {"depth": 0}, {"seconds": 0}]
)
def test_an_extreme_limit_still_gives_a_move(limit):
    stop = threading.Event()
    stop.set()
    assert Searcher().analyse(Game(), stop=stop, **limit)[0].line[0] in Game().legal_moves()
