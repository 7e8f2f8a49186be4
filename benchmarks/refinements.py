"""What each refinement saves, in visits from the empty board. No count depends on the machine."""

import ttt_viz as tv

BOARDS = {
    "3×3": tv.TicTacToe(),
    "4×4, three in a row": tv.TicTacToe(size=4, k=3),
    "4×4, four in a row": tv.TicTacToe(size=4),
}
SEARCHES = {
    "alpha-beta": {},
    "worst move first": {"order": "worst"},
    "random order": {"order": "random"},
    "centre first": {"order": "centre"},
    "best order": {"order": "best"},
    "symmetry": {"symmetry": True},
    "table": {"table": True},
    "table and symmetry": {"table": True, "symmetry": True},
    "table, symmetry and centre first": {"table": True, "symmetry": True, "order": "centre"},
}


def visits(search, game, **options):
    try:
        return f"{search(game, budget=1_200_000, **options).visited:,}"
    except tv.TooLarge:
        return "too large"


def main():
    print(f"| search | {' | '.join(BOARDS)} |\n|---|{'--:|' * len(BOARDS)}")
    print(f"| minimax | {' | '.join(visits(tv.minimax, game) for game in BOARDS.values())} |")
    for name, options in SEARCHES.items():
        counts = (visits(tv.alphabeta, game, **options) for game in BOARDS.values())
        print(f"| {name} | {' | '.join(counts)} |", flush=True)

    print("\n| 4×4 to depth | one search | deepening, all rounds |\n|--:|--:|--:|")
    for depth in (4, 5, 6, 7):
        game = BOARDS["4×4, four in a row"]
        counts = (visits(search, game, depth=depth) for search in (tv.alphabeta, tv.deepen))
        print(f"| {depth} | {' | '.join(counts)} |")


if __name__ == "__main__":
    main()
