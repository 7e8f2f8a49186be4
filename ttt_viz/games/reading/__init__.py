"""Readers for boards and trees as people type them."""
