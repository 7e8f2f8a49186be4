"""Games as students write them, with plain objects for states and moves."""

from dataclasses import dataclass

import numpy as np
import pytest

import ttt_viz as tv
from tests import oracle


class Take:
    def __init__(self, n):
        self.n = n


@dataclass(slots=True)
class Slotted:
    left: int
    turn: int


class Plain:
    def __init__(self, left, turn):
        self.left, self.turn = left, turn


class Countdown:
    """Take one or two, and whoever takes the last wins. Multiples of three are lost."""

    def __init__(self, state=Plain, move=Take, size=lambda move: move.n, takes=(1, 2)):
        self.state, self.move, self.size, self.takes = state, move, size, takes
        self.start = state(5, 0)

    def to_move(self, state):
        return (tv.MAX, tv.MIN)[state.turn]

    def moves(self, state):
        return [self.move(n) for n in self.takes if n <= state.left]

    def play(self, state, move):
        return self.state(state.left - self.size(move), 1 - state.turn)

    def is_over(self, state):
        return state.left == 0

    def score(self, state):
        return 1 if state.turn else -1


@pytest.mark.parametrize(
    "game",
    [
        Countdown(),
        Countdown(state=Slotted),
        Countdown(move=lambda n: np.array([n, n]), size=lambda move: int(move[0])),
        Countdown(move=int, size=int, takes=(1, 1, 2)),
    ],
    ids=["objects", "slots", "arrays", "a move twice"],
)
def test_any_states_and_moves_can_be_searched_drawn_and_saved(game, tmp_path):
    plain = tv.minimax(game)
    for trace in (
        tv.alphabeta(game),
        tv.alphabeta(game, table=True, order="best"),
        tv.deepen(game, evaluate=lambda _: 0),
    ):
        assert (trace.value, game.size(trace.move)) == (1, 2)
        loaded = tv.load(trace.save(tmp_path / "trace.json"))
        assert [step.text for step in loaded.steps] == [step.text for step in trace.steps]
        assert tv.compare(plain, trace).save(tmp_path / "both.svg").stat().st_size > 1000
        assert len(trace.to_networkx()) == plain.visited or "table" in trace.title


def test_an_order_function_is_given_the_games_own_moves():
    trace = tv.alphabeta(Countdown(), order=lambda _, moves: sorted(moves, key=lambda m: -m.n))
    assert trace.steps[1].path[0].n == 2


def test_a_play_that_changes_its_state_is_refused():
    class InPlace(Countdown):
        def play(self, state, move):
            state.left, state.turn = state.left - move.n, 1 - state.turn
            return Plain(state.left, state.turn)

    class Shallow(oracle.Boxes):
        def play(self, state, move):
            state[0].pop(0 if move[0] == "left" else -1)
            return list(state)

    for game in (InPlace(), Shallow()):
        with pytest.raises(ValueError, match="it changed the old one"):
            tv.minimax(game)
