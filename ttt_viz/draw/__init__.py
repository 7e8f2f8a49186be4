"""Figures and exports.

A *slot* is a place in a figure, held by a node or by a bunch of siblings (`folding`). A *box* is
what a slot says at one step (`boxes`). A *drawing* is boxes with coordinates (`layout`, `figures`).
DOT and TikZ are written from the drawing and plain text from the boxes, so all three say the same.
"""
