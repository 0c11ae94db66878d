"""Lessons: guided steps, kept as TOML. docs/lessons.md describes the format."""
