// Play tic-tac-toe against an Arduino. Open the serial monitor at 9600 baud and send a cell's number.
// The header belongs beside this sketch: ttt-viz play -o ttt_player.h
#include "ttt_player.h"

char board[9];

void show() {
  for (int cell = 0; cell < 9; cell++) {
    Serial.print(board[cell] == '.' ? (char)('0' + cell) : board[cell]);
    Serial.print(cell % 3 == 2 ? '\n' : ' ');
  }
}

void newGame() {
  for (int cell = 0; cell < 9; cell++) board[cell] = '.';
  Serial.println("You are X. Send the number of a cell.");
  show();
}

void setup() {
  Serial.begin(9600);
  newGame();
}

void loop() {
  int cell = Serial.read() - '0';
  if (cell < 0 || cell > 8 || board[cell] != '.') return;
  board[cell] = 'X';
  int answer = ttt_best_move(board, 'O');
  if (answer >= 0) board[answer] = 'O';
  show();
  if (answer < 0 || ttt_best_move(board, 'X') < 0) {
    // X started, so it is X who fills the board, and a game that O's move ends is O's.
    Serial.println(answer < 0 ? "A draw." : "O wins.");
    newGame();
  }
}
