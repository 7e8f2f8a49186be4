import json
import subprocess

import pytest
from click.testing import CliRunner

import ttt_viz as tv
from tests.playing.reference import best, outcome, positions
from ttt_viz.cli import main


def play(*arguments, typed=""):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], input=typed)


def test_a_game_in_the_terminal_is_lost_explained_and_reviewed(tmp_path):
    saved = tmp_path / "search.json"
    result = play(typed=f"1\n4\nfour\nhint\nwhy {saved}\nhint\n7\nundo\nredo\n2\nquit\n")
    assert result.exit_code == 0
    for line in (
        "Cell 4 is taken.",
        "7: loss in 3",
        "Cell 4 holds the draw",
        "O wins with three in a row.",
        "X lost the game at move 3.",
    ):
        assert line in result.output
    assert result.output.count("[O]") == 3
    assert tv.load(saved).move == 4


def test_the_flags_set_up_the_board_and_the_end_of_input_ends_the_game():
    result = play("--size", 4, "--mark", "x", "--first", "o", "--opponent", "medium", "--seed", 0)
    assert result.exit_code == 0
    assert "15" in result.output
    assert "Your turn. O took cell" in result.output


@pytest.mark.parametrize(
    "arguments",
    [
        "--opponent nobody",
        "--opponent rules --size 4",
        "--first Z",
        "--seconds -1",
        "--size 4 -o game.html",
        "-o game.html -o game.doc",
        "-o missing/game.h",
    ],
)
def test_bad_input_gives_one_message_and_writes_nothing(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = play(*arguments.split())
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert list(tmp_path.iterdir()) == []


def test_the_json_table_holds_the_best_moves_of_every_position(tmp_path):
    play("-o", tmp_path / "player.json")
    table = json.loads((tmp_path / "player.json").read_text())
    assert sorted((board, turn) for turn in table for board in table[turn]) == positions()
    for board, turn in positions():
        entry = table[turn][board]
        result, plies = outcome(board, turn, entry["move"])
        assert entry["move"] in entry["best"] == best(board, turn)
        assert (entry["result"], entry["plies"]) == (["draw", "win", "loss"][result], plies)


EVERY_BOARD = r"""
#include <stdio.h>
#include "ttt_player.h"
int main(void) {
  for (int number = 0; number < 19683; number++) {
    char board[10] = {0};
    for (int cell = 0, rest = number; cell < 9; cell++, rest /= 3) board[cell] = ".XO"[rest % 3];
    printf("%s X %d\n", board, ttt_best_move(board, 'X'));
    printf("%s O %d\n", board, ttt_best_move(board, 'O'));
  }
  fprintf(stderr, "%d", (int)sizeof TTT_MOVES);
}
"""

SERIAL_MONITOR = """
#include <iostream>
struct {
  void begin(int) {}
  int read() { return std::cin.get(); }
  template <class T> void print(T text) { std::cout << text; }
  void println(const char *text) { std::cout << text << std::endl; }
} Serial;
#include "sketch.ino"
int main() { for (setup(); std::cin;) loop(); }
"""


def compiled(compiler, source, text):
    play("-o", source.with_name("ttt_player.h"), "-o", source.with_name("sketch.ino"))
    source.write_text(text)
    strict = ("-Wall", "-Wextra", "-pedantic", "-Werror")
    subprocess.run([compiler, *strict, source, "-o", source.with_suffix("")], check=True)
    return source.with_suffix("")


def test_the_c_header_plays_every_position_perfectly_and_fits_an_uno(tmp_path, program):
    checker = compiled(program("gcc"), tmp_path / "check.c", EVERY_BOARD)
    run = subprocess.run(checker, capture_output=True, text=True, check=True)
    rows = map(str.split, run.stdout.splitlines())
    moves = {(board, turn): int(move) for board, turn, move in rows if move != "-1"}
    assert sorted(moves) == positions()
    assert all(move in best(*position) for position, move in moves.items())
    assert int(run.stderr) < 32_256 / 3  # of the Uno's flash


def test_the_sketch_plays_games_over_the_serial_line(tmp_path, program):
    sketch = compiled(program("g++"), tmp_path / "monitor.cpp", SERIAL_MONITOR)
    printed = subprocess.check_output(sketch, input="1\n4\n7\n2\n" + "4 2 3 1 8", text=True)
    assert "O X X\n3 O 5\n6 X O\nO wins." in printed
    assert "O X X\nX X O\nO O X\nA draw." in printed


def test_nothing_is_saved_unless_every_file_can_be(tmp_path):
    result = play("-o", tmp_path / "sketch.ino", "-o", tmp_path / "absent" / "player.h")
    assert result.exit_code == 2
    assert "there is no folder" in result.output
    assert list(tmp_path.iterdir()) == []
