"""Does `hard` ever lose on 4×4 and 5×5, and does a tournament rank the players as named?

python benchmarks/playing.py [--games 1000] [--seconds 0.01]
"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict

import ttt_viz as tv

RESULTS = ("won", "drawn", "lost")


def attacker(seed):
    """The opponent that the guarantee is about: it raises hard's danger as fast as it can."""
    dice = random.Random(seed)

    def move(game):
        lines = [(line, [game.board[cell] for cell in line]) for line in game.lines]
        mine = [(line, marks.count(".")) for line, marks in lines if set(marks) <= {".", game.turn}]

        def gain(cell):
            return sum(0.5**empty for line, empty in mine if cell in line), dice.random()

        return max(game.moves(game.board), key=gain)

    return move


def plotter(seed):
    """Opens at random, and then looks three plies ahead, so that it sees every fork."""
    opening, search = tv.player("random", seed=seed), tv.player("hard", seconds=0)
    return lambda game: (opening if len(game.history) < 4 else search)(game)


OPPONENTS = {
    "random": lambda seed: tv.player("random", seed=seed),
    "easy": lambda seed: tv.player("easy", seed=seed),
    "medium": lambda seed: tv.player("medium", seed=seed),
    "attacker": attacker,
    "plotter": plotter,
}


def gauntlet(side, games, seconds):
    """Hard's losses. It meets each opponent as either mark, starting and not."""
    results, moves, overruled, thought = defaultdict(Counter), 0, 0, 0
    for number in range(games):
        name = list(OPPONENTS)[number % len(OPPONENTS)]
        hard, opponent = tv.player("hard", seed=number, seconds=seconds), OPPONENTS[name](number)
        mark, game = "XO"[number % 2], tv.TicTacToe(size=side, turn="XO"[number // 2 % 2])
        while not game.is_over(game.board):
            if game.turn != mark:
                game = game.after(opponent(game))
                continue
            started = time.process_time()
            choice = hard.choose(game)
            thought += time.process_time() - started
            moves, overruled = moves + 1, overruled + ("overruled" in choice.reason)
            game = game.after(choice.move)
        results[name][{mark: "won", None: "drawn"}.get(game.winner(game.board), "lost")] += 1
    print(f"\n{side}×{side}: hard in {games:,} games with seconds={seconds:g}")
    for name, tally in results.items():
        print(f"  v {name:9}" + "".join(f"{tally[result]:6} {result}" for result in RESULTS))
    print(f"  {moves:,} moves, {1000 * thought / moves:.0f} ms of CPU each, {overruled} overruled")
    return sum(tally["lost"] for tally in results.values())


def ranks_as_named(side, games, seconds):
    names = ["easy", "medium", "hard"]
    standings = tv.tournament(names, tv.TicTacToe(size=side), games=games, seconds=seconds)
    print(f"\n{standings.title}\n{standings}")
    points = {row["player"]: row["points"] for row in standings.rows}
    return points["hard"] > points["medium"] > points["easy"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=0.01)
    asked = parser.parse_args()
    losses = sum(gauntlet(side, asked.games, asked.seconds) for side in (4, 5))
    ranked = [ranks_as_named(side, max(1, asked.games // 10), asked.seconds) for side in (3, 4, 5)]
    sys.exit("hard lost, or a ranking is wrong." if losses or not all(ranked) else 0)
