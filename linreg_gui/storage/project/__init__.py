"""A document as a `.linreg` file. docs/projects.md gives the format."""

from linreg_gui.storage.project.loading import load_project
from linreg_gui.storage.project.saving import save_project

__all__ = ["load_project", "save_project"]
