"""A document as a `.linreg` file. docs/projects.md gives the format."""

from linreg_gui.storage.project.archive import SUFFIX, is_project
from linreg_gui.storage.project.loading import load_project
from linreg_gui.storage.project.saving import save_project

__all__ = ["SUFFIX", "is_project", "load_project", "save_project"]
