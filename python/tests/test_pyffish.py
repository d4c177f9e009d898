"""What `khanjar.pyffish` does where pyffish has no answer: Khanjar's own games, and bad input."""

import random

import pyffish
import pytest

import khanjar
import khanjar.pyffish as sf


@pytest.mark.parametrize("variant", sorted(set(khanjar.variants()) - set(pyffish.variants())))
def test_khanjars_own_games_are_played_as_by_its_own_api(variant):
    game, rng, written = khanjar.Game(variant), random.Random(1), []
    position = (variant, sf.start_fen(variant))
    while game.ending() is None and len(written) < 60:
        assert sorted(sf.legal_moves(*position, game.moves())) == sorted(game.legal_moves())
        move = rng.choice(sorted(game.legal_moves()))
        written.append(game.san(move))
        game.play(move)
        assert sf.gives_check(*position, game.moves()) == game.in_check()
        assert khanjar.Game(variant, sf.get_fen(*position, game.moves())).fen() == game.fen()
    assert sf.get_san_moves(*position, game.moves()) == written
    assert sf.validate_fen(game.fen(), variant) == sf.FEN_OK


def test_a_hand_written_game_has_its_endings():
    assert sf.game_result("jchess", "k9/1Q8/1K8/10/10/10/10/10 b", []) == -sf.VALUE_MATE
    assert sf.is_optional_game_end("jchess", "startpos", ["b1c3", "b8c6", "c3b1", "c6b8"] * 2) == (True, 0)
    assert sf.has_insufficient_material("jchess", "k9/10/10/10/10/10/10/K9 w", []) == (True, True)
    assert sf.has_insufficient_material("jetan", "startpos", []) == (False, False)


def test_games_are_loaded_from_a_text_and_from_a_file(tmp_path):
    with pytest.warns(UserWarning, match="broken is skipped"):
        sf.load_variant_config("[broken:chess]\nmaxFile = 99\n[child:minishogi]")
    with pytest.raises(sf.error, match="broken is skipped"):
        sf.start_fen("broken")
    (tmp_path / "more.ini").write_text("[grandchild:child]")
    sf.set_option("VariantPath", tmp_path / "more.ini")
    assert {"child", "grandchild"} < set(sf.variants())
    assert sf.get_san("grandchild", "startpos", "a2a3") == "P-53"


@pytest.mark.parametrize(
    ("name", "arguments", "kind", "words"),
    [
        ("start_fen", ["chezz"], sf.error, "no variant"),
        ("legal_moves", ["chess", "8/8", []], sf.error, "invalid FEN"),
        ("legal_moves", ["chess", "4k3/8/8/8/8/8/8/K3R3 w", []], sf.error, "in check"),
        ("get_fen", ["chess", "startpos", ["e2e5"]], sf.error, "illegal"),
        ("get_fen", ["chess", "startpos", ["g1f3", "g8f6", "f3g1", "f6g8"] * 25_001], sf.error, "at most 100000"),
        ("get_fen", ["chess", "startpos", "e2e4"], TypeError, "str"),
        ("get_fen", ["chess", "startpos", [None]], TypeError, "None"),
        ("get_fen", ["makruk", "startpos", [], False, False, False, 2**40], OverflowError, None),
        ("get_san", ["chess", "startpos", "e2e4", False, -1], sf.error, "no notation"),
        ("get_san", ["colossus", "startpos", "", False, sf.NOTATION_SAN], sf.error, "no move"),
        ("get_san_moves", ["colossus", "startpos", [], False, sf.NOTATION_THAI_SAN], sf.error, "12 files"),
        ("is_capture", ["chess", "startpos", [], "e2e5"], sf.error, "illegal"),
        ("set_option", ["Hush", 1], sf.error, "no option"),
        ("set_option", ["TsumeMode", "true"], sf.error, "not supported"),
        ("set_option", ["VariantPath", "no-such.ini"], sf.error, "no-such.ini"),
    ],
)
def test_bad_input_raises(name, arguments, kind, words):
    with pytest.raises(kind, match=words):
        getattr(sf, name)(*arguments)


@pytest.mark.parametrize("variant", khanjar.variants())
def test_a_garbled_fen_is_answered_or_refused(variant):
    """A panic would be no `ValueError`."""
    rng, answered = random.Random(variant), 0
    for edits in [0] + [1, 2, 3] * 7:
        letters = list(sf.start_fen(variant))
        for _ in range(edits):
            at = rng.randrange(len(letters))
            letters[at] = rng.choice(
                [rng.choice(letters), rng.choice("*+~[]/ 09é"), letters[at].swapcase(), "4294967295"]
            )
        fen, chess960 = "".join(letters), rng.random() < 0.5
        assert -14 <= sf.validate_fen(fen, variant, chess960) <= sf.FEN_OK
        try:
            moves = sf.legal_moves(variant, fen, [], chess960)
        except ValueError:
            continue
        answered += 1
        position = (variant, fen, rng.sample(moves, min(len(moves), 1)), chess960)
        assert len(sf.get_san_moves(*position, rng.randrange(8))) == len(position[2])
        assert sf.get_fen(*position, False, True, 2**31 - 1) != sf.get_fen(*position, True)
        assert sf.get_fog_fen(fen, variant, chess960).count("/") == sf.start_fen(variant).count("/")
        assert len(sf.has_insufficient_material(*position)) == len(sf.is_optional_game_end(*position)) == 2
        assert abs(sf.game_result(*position)) in (sf.VALUE_DRAW, sf.VALUE_MATE)
    assert answered > 0
