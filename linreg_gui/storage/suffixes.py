"""How the names of tables and projects end."""

from pathlib import Path

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
PROJECT_SUFFIX = ".linreg"


def is_project(path: Path) -> bool:
    return path.suffix.lower() == PROJECT_SUFFIX
