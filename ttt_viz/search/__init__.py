"""Minimax, alpha-beta and their refinements: a game goes in, and records come out.

Start with `textbook.py`. The words used throughout:

    visit    one call of the search on one state
    call     the record of a visit, with the calls that it made
    window   the pair (α, β) that a call is given
    cutoff   a call that stops early and skips at least one move
    bound    what a call proved about a value when it did not find the value itself
    depth    the plies left before the search must estimate
    round    one search from the root; iterative deepening makes several
"""
