"""Samples from a known truth."""
