"""Lessons, presenting and the manual."""
