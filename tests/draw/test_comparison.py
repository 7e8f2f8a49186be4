import re

import pytest

import ttt_viz as tv
from tests.draw.reading import BOOK, Figure, drawn, near

TREE, BOARD = tv.Tree(BOOK), tv.TicTacToe("X.. .O. ..X")


def halves(figure):
    half = len(figure.nodes) // 2
    return figure.nodes[:half], figure.nodes[half:]


@pytest.mark.parametrize("game", [TREE, BOARD, tv.TicTacToe()])
def test_both_trees_have_one_layout(game):
    a, b = halves(drawn(tv.compare(tv.minimax(game), tv.alphabeta(game))))
    assert near(*([(n.left - t[0].left, n.top - t[0].top) for n in t] for t in (a, b)))
    assert "skipped" in [node.kind for node in b]


def test_the_savings_of_the_cutoffs_add_up_to_the_difference(tmp_path):
    game = tv.TicTacToe("XOX .O. .X.")
    plain, pruning = tv.minimax(game), tv.alphabeta(game)
    words = Figure(tv.compare(plain, pruning).save(tmp_path / "both.svg").read_bytes()).words
    savings = [int(n) for n in re.findall(r"saves (\d+) visit", words)]
    assert len(savings) == len(pruning.cutoffs)
    assert sum(savings) == plain.visited - pruning.visited


def test_each_tree_keeps_its_own_order():
    tree = tv.Tree([5, 6, 7])
    trees = halves(drawn(tv.compare(tv.minimax(tree), tv.minimax(tree, order=[2, 1, 0]))))
    leaves = [[n.value for n in sorted(nodes[1:], key=lambda n: n.left)] for nodes in trees]
    assert leaves == [["5", "6", "7"], ["7", "6", "5"]]


@pytest.mark.parametrize(
    "other",
    [
        tv.alphabeta(BOARD, depth=1),
        tv.alphabeta(BOARD, order="centre", table=True, symmetry=True),
        tv.deepen(BOARD),
        tv.minimax(tv.TicTacToe(BOARD.board, scoring="depth")),
    ],
    ids=lambda trace: trace.title,
)
def test_any_two_searches_of_one_position_compare_even_when_loaded(other, tmp_path):
    both = tv.compare(tv.alphabeta(BOARD), tv.load(other.save(tmp_path / "t.json")))
    assert f"{other.visited:,} visits" in drawn(both).words
    assert f"{other.visited:,} visits" in repr(both)


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (BOARD, tv.TicTacToe("X.. .O. .X."), "the root is 'X.. .O. ..X' in one"),
        (BOARD, TREE, "'a tree' in the other"),
        (TREE, tv.Tree(BOOK, root="min"), "MAX moves at A in one and MIN"),
        (TREE, tv.Tree([*BOOK, [1]]), "different moves at A"),
        (TREE, tv.Tree([BOOK[0], [2, 4, 7], BOOK[2]]), "worth 6 in one and 7"),
        (tv.Nim([2, 2]), tv.Nim([2, 2], misere=True), "Misère"),
    ],
)
def test_searches_of_different_positions_are_refused(one, other, reason, tmp_path):
    loaded = tv.load(tv.alphabeta(other).save(tmp_path / "t.json"))
    with pytest.raises(ValueError, match=reason):
        tv.compare(tv.alphabeta(one), loaded)


def test_what_a_comparison_cannot_do_is_refused(tmp_path):
    with pytest.raises(ValueError, match="needs two traces"):
        tv.compare(TREE, tv.minimax(TREE))
    both = tv.compare(tv.minimax(TREE), tv.alphabeta(TREE))
    with pytest.raises(ValueError, match="two finished searches"):
        both.save(tmp_path / "t.svg", step=3)
    with pytest.raises(ValueError, match="must end in"):
        both.save(tmp_path / "t.json")
