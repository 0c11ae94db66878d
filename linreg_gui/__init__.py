"""Regression Lab shows how far a linear regression can be trusted."""

__version__ = "0.1.0"
