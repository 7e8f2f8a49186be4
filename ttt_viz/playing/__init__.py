"""Play tic-tac-toe against a search, and ask it why.

A *player* is a function from a game to a move. The built-in ones, in `opponents`, also give the
reason for each *choice*. A *match* is one board with its settings, its undo and its hints, and a
*view* is all that there is to show of it. The notebook, the terminal and the server each drive a
match, and the offline page looks the same answers up in a table.
"""
