"""Computations that serve one view each."""
