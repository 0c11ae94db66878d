"""Inference from one sample."""
