"""Compares the engine with a rule library: rule_libraries.py shogi|tsume|xiangqi|crazyhouse|atomic ENGINE.

Shogi goes over USI and xiangqi over UCCI, so the spellings of those protocols are compared too.
"""

import io
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROUNDS = int(os.environ.get("KHANJAR_TEST_ROUNDS", "1"))
WINS = ("1-0", "0-1")
DRAW = "1/2-1/2"


class Engine:
    def __init__(self, program, greeting):
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(f"{greeting}\nisready", "readyok")

    def ask(self, commands, last):
        self.process.stdin.write(commands + "\n")
        self.process.stdin.flush()
        lines = []
        while not lines or not lines[-1].startswith(last):
            line = self.process.stdout.readline()
            assert line and not line.startswith(("info string", "info message")), (commands, line)
            lines.append(line.strip())
        return lines

    def quit(self):
        self.process.communicate("quit\n")

    def view(self, position):
        """The legal moves, and the fields of `d`."""
        lines = self.ask(f"position {position}\nd\ngo perft 1", "Nodes searched")
        fields = dict(line.split(": ", 1) for line in lines[:-1] if ": " in line)
        return sorted(name for name, value in fields.items() if value == "1"), fields


class Shogi:
    greeting, field, games, plies = "usi", "Sfen", 45, 200
    fen_fields = (1, 2, 3)
    endings = ("mate", "repetition", "perpetual check")
    starts = (
        None,
        None,
        # A dropped pawn would mate; would not, as it can be taken; would, as its taker is pinned.
        "7nk/7l1/7G1/9/9/9/9/9/K8 b P 1",
        "7sk/9/7G1/9/9/9/9/9/K8 b P 1",
        "R6sk/9/7G1/9/9/9/9/9/K8 b P 1",
        "k8/9/9/9/9/9/1g7/9/KS6r w p 2",
        # Perpetual check by either side, and checks with one pause.
        "8k/9/9/9/9/9/9/7R1/K8 b - 1 moves" + " 2h1h 1a2a 1h2h 2a1a" * 3,
        "8k/1r7/9/9/9/9/9/9/K8 w - 2 moves" + " 8b9b 9i8i 9b8b 8i9i" * 3,
        "8k/9/9/9/9/9/9/7R1/K8 b - 1 moves 2h3h 1a1b 3h2h 1b1a" + " 2h1h 1a2a 1h2h 2a1a" * 2,
    )

    def __init__(self, start):
        import cshogi

        self.cshogi, self.board = cshogi, cshogi.Board(start) if start else cshogi.Board()
        self.start = f"sfen {self.board.sfen()}"
        self.history = [(self.board.zobrist_hash(), False)]

    def moves(self):
        return sorted(map(self.cshogi.move_to_usi, self.board.legal_moves))

    def push(self, move):
        self.board.push_usi(move)
        self.history.append((self.board.zobrist_hash(), self.board.is_check()))

    def gives_check(self, move):
        self.board.push_usi(move)
        is_check = self.board.is_check()
        self.board.pop()
        return is_check

    def fen(self):
        return self.board.sfen()

    def results(self, moves):
        side = self.board.turn
        if not moves:
            return "mate", {WINS[1 - side]}
        # cshogi tells of the first repetition, and the rules wait for the fourth occurrence.
        plies = [ply for ply, (key, _) in enumerate(self.history) if key == self.history[-1][0]]
        if len(plies) < 4:
            return None, {"*"}
        by_cshogi = {self.cshogi.REPETITION_WIN: WINS[side], self.cshogi.REPETITION_LOSE: WINS[1 - side]}
        result = by_cshogi.get(self.board.is_draw())
        # It also looks at the last cycle alone, and a perpetual check must last from the first occurrence.
        checks = [is_check for _, is_check in self.history[plies[0] + 1 :]]
        if result and (all(checks[::2]) or all(checks[1::2])):
            return "perpetual check", {result}
        return "repetition", {DRAW}


class Xiangqi:
    """cchess knows no counters and no repetitions, so any end will do for a position that has come three times."""

    greeting, field, games, plies = "ucci", "Fen", 16, 120
    fen_fields = (1,)
    endings = ("mate", "repetition")
    starts = (None, None, "3aka3/9/4b4/2P3N2/8r/9/2p3n2/2C6/4A4/R2K5 w", "4k4/9/3P1P3/9/9/9/9/9/R7R/3K5 w")

    def __init__(self, start):
        import cchess

        self.cchess, self.board = cchess, cchess.ChessBoard(start or cchess.FULL_INIT_FEN)
        self.start = f"fen {self.board.to_fen()}"
        self.seen, self.quiet_plies = Counter([self.fen()]), 0

    def moves(self):
        moves = filter(self.board.is_valid_move_t, self.board.create_moves())
        return sorted({self.cchess.pos2iccs(*move) for move in moves if not self.board.is_checked_move(*move)})

    def push(self, move):
        self.quiet_plies = 0 if self.board.get_fench(self.cchess.iccs2pos(move)[1]) else self.quiet_plies + 1
        assert self.board.move_iccs(move)
        self.board.next_turn()
        self.seen[self.fen()] += 1

    def gives_check(self, move):
        return self.board.is_checking_move(*self.cchess.iccs2pos(move))

    def fen(self):
        return self.board.to_fen()

    def results(self, moves):
        board, side = self.fen().split()
        if not moves:
            return "mate", {WINS[side == "w"]}
        if self.seen[self.fen()] >= 3:
            return "repetition", {*WINS, DRAW}
        if self.quiet_plies >= 100 or not set(board.lower()) & set("rncp"):
            return "draw", {DRAW}
        return None, {"*"}


class Crazyhouse:
    name, field, games, plies = "crazyhouse", "Fen", 40, 200
    greeting = f"uci\nsetoption name UCI_Variant value {name}"
    # Without the counter, which a drop resets as in Fairy-Stockfish, and which ends no game here.
    fen_fields = (1, 2, 3, 5)
    endings = ("CHECKMATE", "repetition")
    starts = (None, None, "r3k2r/1P4P1/8/2p5/3P1p2/8/1p2P1p1/R3K2R[Nb] w KQkq - 0 1")

    def __init__(self, start):
        import chess.variant

        kind = chess.variant.find_variant(self.name)
        self.board = kind(start) if start else kind()
        self.start = f"fen {self.board.fen()}"

    def moves(self):
        return sorted(move.uci() for move in self.board.legal_moves)

    def push(self, move):
        self.board.push_uci(move)

    def gives_check(self, move):
        return self.board.gives_check(self.board.parse_uci(move))

    def fen(self):
        return self.board.fen()

    def results(self, _):
        if outcome := self.board.outcome():
            return outcome.termination.name, {outcome.result()}
        if self.board.is_repetition(3):
            return "repetition", {DRAW}
        return ("fifty moves", {DRAW}) if self.board.is_fifty_moves() else (None, {"*"})


class Atomic(Crazyhouse):
    name, games = "atomic", 40
    greeting = f"uci\nsetoption name UCI_Variant value {name}"
    fen_fields = (1, 2, 3, 4, 5)
    endings = ("VARIANT_LOSS", "repetition")
    starts = (
        None,
        None,
        "r3k2r/1P4P1/8/2p5/3P1p2/8/1p2P1p1/R3K2R w KQkq - 0 1",
        "1r3q2/8/8/8/8/8/3k2n1/R3K2R w KQ - 0 1",
        "8/2b5/4k3/4K3/8/1N3p2/5P2/8 w - - 0 1",
    )


def choose(game, moves, played, style, rng):
    """Some games seek checks, to reach mates, and some go to and fro, to repeat."""
    checking, inertia, restless_plies = style
    if len(played) >= max(2, restless_plies) and rng.random() < inertia:
        back = played[-2][2:4] + played[-2][:2]
        if back in moves:
            return back
    some = rng.sample(moves, min(len(moves), 25))
    return next(filter(game.gives_check, some), some[0]) if rng.random() < checking else some[0]


def compare_games(kind, program):
    engine, rng, endings, finished = Engine(program, kind.greeting), random.Random(1), Counter(), []
    for number in range(kind.games * ROUNDS):
        start, _, opening = (kind.starts[number % len(kind.starts)] or "").partition(" moves ")
        game, opening, played, ending = kind(start), opening.split(), [], None
        style = rng.choice([(0, 0, 0), (0.8, 0, 0), (0.3, 0.95, rng.randrange(60)), (1, 1, 0)])
        while not ending and len(played) < kind.plies:
            position = f"{game.start} moves {' '.join(played)}"
            moves, (own_moves, fields) = game.moves(), engine.view(position)
            ending, results = game.results(moves)
            context = (game.fen(), position)
            # Perft counts no move in a game that the board shows to be drawn.
            assert own_moves == moves or (ending and not own_moves), (set(own_moves) ^ set(moves), *context)
            own_fen = fields[kind.field]
            assert compared(kind, own_fen) == compared(kind, game.fen()), (own_fen, *context)
            assert fields["Result"] in results, (fields["Result"], ending, *context)
            if not ending:
                played.append(opening.pop(0) if opening else choose(game, moves, played, style, rng))
                game.push(played[-1])
        endings[ending] += 1
        finished.append(game)
    assert all(endings[ending] for ending in kind.endings), endings
    engine.quit()
    return finished


def compared(kind, fen):
    """The fields of a FEN that must agree, with the hands in one order."""
    fields = fen.split()
    board, _, hands = fields[0].partition("[")
    return board, sorted(hands), [fields[index] for index in kind.fen_fields]


def compare_pgn(games, program):
    """The engine reads python-chess's file and writes the game again, in the same SAN."""
    import chess.pgn

    def moves_of(text):
        words = text.split("\n\n")[1].split("{")[0].split()
        return [word for word in words if word[0].isalpha() or word[0] == "@"]

    with tempfile.TemporaryDirectory() as folder:
        names = [str(number) for number in range(len(games))]
        for name, game in zip(names, games):
            Path(folder, name).write_text(str(chess.pgn.Game.from_board(game.board)))
        commands = "".join(f"load {name}\nsave {name}.out\n" for name in names)
        play = [program, "play", "--variant", games[0].name, "--side", "both"]
        subprocess.run(play, input=commands, text=True, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        for name, game in zip(names, games):
            theirs, ours = Path(folder, name).read_text(), Path(folder, f"{name}.out").read_text()
            read = chess.pgn.read_game(io.StringIO(ours))
            assert not read.errors and read.end().board().fen() == game.board.fen(), ours
            # python-chess leaves out the letter of a dropped pawn.
            expected = [f"P{move}" if move[0] == "@" else move for move in moves_of(theirs)]
            written = moves_of(ours)
            # It also marks the explosion of a king as a mate.
            if game.board.is_variant_end():
                written[-1], expected[-1] = written[-1].rstrip("#"), expected[-1].rstrip("#")
            assert written == expected, ([pair for pair in zip(written, expected) if pair[0] != pair[1]], ours)


def compare_tsume(program):
    """Wherever cshogi finds a mate within three plies the engine does, and each of its lines is checks up to a mate."""
    engine, rng, lengths = Engine(program, "usi"), random.Random(1), Counter()
    for _ in range(40 * ROUNDS):
        game, played = Shogi(None), []
        while (moves := game.moves()) and len(played) < 300:
            played.append(choose(game, moves, played, (0.2, 0, 0), rng))
            game.push(played[-1])
            board = game.board
            if board.is_check() or not (length := 1 if board.mate_move_in_1ply() else 3 if board.mate_move(3) else 0):
                continue
            line = engine.ask(f"position sfen {game.fen()}\ngo mate 20000", "checkmate")[-1].split()[1:]
            assert len(line) <= length, (game.fen(), line)
            solved = Shogi(game.fen())
            for ply, move in enumerate(line):
                assert move in solved.moves() and (ply % 2 or solved.gives_check(move)), (game.fen(), line)
                solved.push(move)
            assert not solved.moves(), (game.fen(), line)
            lengths[len(line)] += 1
    assert lengths[1] and lengths[3], lengths
    engine.quit()


def main(name, program):
    if name == "tsume":
        return compare_tsume(program)
    kind = {"shogi": Shogi, "xiangqi": Xiangqi, "crazyhouse": Crazyhouse, "atomic": Atomic}[name]
    games = compare_games(kind, program)
    if issubclass(kind, Crazyhouse):
        compare_pgn(games, program)


if __name__ == "__main__":
    main(*sys.argv[1:])
