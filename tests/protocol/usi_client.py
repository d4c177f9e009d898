"""Plays a game of shogi through cshogi's USI client: usi_client.py ENGINE."""

import sys
from collections import Counter

import cshogi
from cshogi.usi import Engine, InfoListener


def main(program: str) -> None:
    engines = [Engine(program), Engine(program)]
    for engine, level in zip(engines, (8, 1)):
        engine.setoption("USI_Hash", 4)
        engine.setoption("USI_Ponder", "false")
        engine.setoption("Skill_Level", level)
        engine.isready()
        engine.usinewgame()

    board, moves, seen = cshogi.Board(), [], Counter()
    while seen[board.zobrist_hash()] < 4:
        engine, listener = engines[board.turn], InfoListener()
        engine.position(moves=moves)
        best, _ = engine.go(btime=0, wtime=0, byoyomi=2000, nodes=1000, listener=listener.listen())
        if best == "resign":
            assert board.is_game_over(), board.sfen()
            break
        assert best in map(cshogi.move_to_usi, board.legal_moves), (board.sfen(), best)
        assert listener.score is not None and listener.pv[0] == best
        board.push_usi(best)
        moves.append(best)
        seen[board.zobrist_hash()] += 1
        assert len(moves) < 1000

    for engine in engines:
        engine.gameover("draw")
        engine.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
