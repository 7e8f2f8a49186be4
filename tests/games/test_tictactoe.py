import itertools
import random
from pathlib import Path

import numpy as np
import pytest

from ttt_viz import MAX, MIN, TicTacToe, TooLarge

UCI = Path(__file__).parents[3] / "shared" / "data" / "uci-tic-tac-toe.data"


def positions(game):
    found, waiting = {game.start}, [game.start]
    for state in waiting:
        if not game.is_over(state):
            fresh = {game.play(state, move) for move in game.moves(state)} - found
            found |= fresh
            waiting += fresh
    return found


def runs(game, state):
    """Every k cells in a line, found by slicing an array."""
    board = np.array(list(state)).reshape(game.rows, game.columns)
    offsets = range(-game.rows, game.columns)
    lines = [*board, *board.T, *(b.diagonal(i) for b in (board, board[::-1]) for i in offsets)]
    return ["".join(ln[i : i + game.k]) for ln in lines for i in range(len(ln) - game.k + 1)]


def random_states(game, rng, games):
    for _ in range(games):
        state = game.start
        while not game.is_over(state):
            state = game.play(state, rng.choice(game.moves(state)))
            yield state


def test_the_3x3_game_has_its_known_numbers_of_positions():
    game = TicTacToe()
    found = positions(game)
    assert len(found) == 5478
    assert sum(not game.is_over(state) for state in found) == 4520
    assert len({min(s, *(image for _, image in game.symmetries(s))) for s in found}) == 765


@pytest.mark.skipif(not UCI.exists(), reason="the UCI endgame data is absent")
def test_the_final_boards_are_those_of_the_uci_data():
    game, rows = TicTacToe(), UCI.read_text().split()
    boards = {TicTacToe(row).board: row.endswith("positive") for row in rows}
    assert len(boards) == 958
    assert boards == {s: game.score(s) > 0 for s in positions(game) if game.is_over(s)}


@pytest.mark.parametrize(
    ("size", "k"), [(3, 3), (4, 3), ((3, 4), 3), ((1, 5), 2), ((5, 2), 4), (9, 5)]
)
def test_wins_and_estimates_agree_with_slices_of_an_array(size, k):
    game = TicTacToe(size=size, k=k)
    for state in random_states(game, random.Random(0), 5 if size == 9 else 40):
        lines = runs(game, state)
        assert game.score(state) == 10 * (("X" * k in lines) - ("O" * k in lines))
        assert game.is_over(state) == (game.score(state) != 0 or "." not in state)
        assert "".join(state[c] for c in game.highlight(state)) == (game.winner(state) or "") * k
        lead = sum("O" not in line for line in lines) - sum("X" not in line for line in lines)
        assert game.estimate(state) == lead / 10 ** (len(str(len(lines))) - 1)


@pytest.mark.parametrize("options", [{"win": 1}, {"scoring": "depth"}, {"size": (2, 4), "k": 2}])
def test_no_estimate_reaches_the_value_of_a_win(options):
    game = TicTacToe(**options)
    found = positions(game)
    least_win = min(abs(game.score(state)) for state in found if game.winner(state))
    assert 0 < max(abs(game.estimate(state)) for state in found) < least_win


def test_depth_scoring_counts_plies_from_the_start():
    game = TicTacToe("XX. OO. ...", scoring="depth")
    assert game.score("XXXOO....") == 9
    assert game.score("XX.OOOX..") == -8


def test_each_symmetry_is_what_its_name_says():
    board = np.array(list("abcdefghi")).reshape(3, 3)
    expected = {
        "a left-right reflection": np.fliplr(board),
        "a top-bottom reflection": np.flipud(board),
        "a half turn": np.rot90(board, 2),
        "a reflection in the main diagonal": board.T,
        "a reflection in the other diagonal": np.rot90(board, 2).T,
        "a quarter turn clockwise": np.rot90(board, -1),
        "a quarter turn anticlockwise": np.rot90(board),
    }
    found = dict(TicTacToe().symmetries("abcdefghi"))
    assert found == {name: "".join(image.flat) for name, image in expected.items()}
    oblong = dict(TicTacToe(size=(2, 3)).symmetries("abcdef"))
    assert sorted(oblong.values()) == ["cbafed", "defabc", "fedcba"]


def test_turns_alternate_from_whoever_starts():
    game = TicTacToe("XX. ... ...", turn="o")
    assert game.to_move(game.start) is MIN
    assert game.to_move(game.play(game.start, 2)) is MAX
    assert game.after(2).after(4).board == "XXO.X...."
    assert game.after(2).after(4).history == (2, 4)


def test_repr_reads_back_on_every_shape():
    rng = random.Random(0)
    for size in itertools.product([1, 2, 3, 4, 9], repeat=2):
        game = TicTacToe(size=size, k=max(size), turn="O", scoring="depth")
        for _ in range(min(3, size[0] * size[1])):
            copy = eval(repr(game))
            assert (str(copy), copy.k, copy.turn, copy.win) == (
                str(game),
                game.k,
                game.turn,
                game.win,
            )
            game = game.after(rng.choice(game.moves(game.board)))


@pytest.mark.parametrize("size", [0, -3, 2.5, "3", True, (3,), (3, 0), (3, 3, 3)])
def test_a_size_that_is_no_size_is_refused(size):
    with pytest.raises(ValueError, match="size must be"):
        TicTacToe(size=size)


def test_the_largest_board_is_20_by_20():
    assert len(TicTacToe(size=20, k=5).board) == 400
    with pytest.raises(TooLarge, match="20 rows"):
        TicTacToe(size=(3, 10**9))
