"""A finished search as something to read: nodes, steps, proved bounds, sentences and files.

    node      one visit, or one move that the search did not make, at its place in the tree
    path      the moves from the root to a node
    step      one thing that the search does; steps are numbered from 0
    progress  where a call stands after some of its children have returned

`explore/js` finds the frame at a step in the same way, and a test holds the two equal.
"""
