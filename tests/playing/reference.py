"""Tic-tac-toe written again, as plainly as possible, to hold the players against."""

from fractions import Fraction
from functools import cache
from math import isqrt

import ttt_viz as tv

OTHER = {"X": "O", "O": "X"}


@cache
def lines(cells):
    n = isqrt(cells)
    rows = [range(r * n, r * n + n) for r in range(n)]
    columns = [range(c, cells, n) for c in range(n)]
    return [*rows, *columns, range(0, cells, n + 1), range(n - 1, cells - 1, n - 1)]


def winner(board):
    filled = ({board[cell] for cell in line} for line in lines(len(board)))
    return next((marks.pop() for marks in filled if marks in ({"X"}, {"O"})), None)


def free(board):
    return [] if winner(board) else [cell for cell, mark in enumerate(board) if mark == "."]


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


@cache
def outcome(board, turn, cell):
    """For the one who takes the cell: 1, 0 or −1, and the plies to the end with best play."""
    after = put(board, cell, turn)
    if not free(after):
        return (1 if winner(after) else 0), 1
    result, plies = outcome(after, OTHER[turn], best(after, OTHER[turn])[0])
    return -result, plies + 1


@cache
def best(board, turn):
    """The cells that win soonest, else draw, else lose latest."""
    worth = {cell: outcome(board, turn, cell) for cell in free(board)}
    worth = {cell: result * (100 - plies) for cell, (result, plies) in worth.items()}
    return [cell for cell in worth if worth[cell] == max(worth.values())]


@cache
def positions():
    """Each unfinished 3×3 board with its mover, whichever mark started."""
    found, waiting = set(), [("." * 9, "X"), ("." * 9, "O")]
    while waiting:
        board, turn = position = waiting.pop()
        if position not in found and free(board):
            found.add(position)
            waiting += [(put(board, cell, turn), OTHER[turn]) for cell in free(board)]
    return sorted(found)


def danger(board, mark):
    held = ([board[cell] for cell in line] for line in lines(len(board)))
    return sum(Fraction(1, 2 ** line.count(".")) for line in held if mark not in line)


def game_at(board, turn):
    return tv.TicTacToe(board, size=isqrt(len(board)), turn=turn)


def random_position(dice, side, left):
    """An unfinished position with so many free cells, reached by random play."""
    while True:
        board, turn = "." * side**2, "X"
        while free(board) and board.count(".") > left:
            board, turn = put(board, dice.choice(free(board)), turn), OTHER[turn]
        if free(board):
            return board, turn


def endings(moves_of, mark, first):
    """The last board of every 3×3 game in which `mark` keeps to `moves_of(board, turn)`."""

    @cache
    def ends(board, turn):
        if not free(board):
            return {board}
        moves = moves_of(board, turn) if turn == mark else free(board)
        return set().union(*(ends(put(board, cell, turn), OTHER[turn]) for cell in moves))

    return ends("." * 9, first)
