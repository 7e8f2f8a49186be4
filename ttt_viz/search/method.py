"""How a search was made, as far as it takes to explain it afterwards."""

from dataclasses import dataclass

NAMES = {
    "minimax": "Minimax",
    "alphabeta": "Alpha-beta",
    "deepen": "Iterative deepening",
    "expectimax": "Expectimax",
    # Calls that some other program made. They are shown as made, and nothing is taken as proved.
    "recorded": "Your program",
}


@dataclass(frozen=True)
class Method:
    algorithm: str  # a key of NAMES
    strict: bool = False
    hard: bool = False
    table: bool = False
    symmetry: bool = False
    order: str = ""  # in words, such as "centre first"
    estimate: str = ""  # in words, where it is not the game's own
    scoring: str = ""  # in words, where it is not the usual one

    @property
    def prunes(self) -> bool:
        return self.algorithm in ("alphabeta", "deepen")

    @property
    def proves(self) -> bool:
        return self.algorithm != "recorded"
