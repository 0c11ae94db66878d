"""Reads the window's scene, and sets one."""

from PySide6.QtWidgets import QPushButton

from linreg_gui.storage.lessons.lesson import Scene
from linreg_gui.ui.window import MainWindow


def scene_of(window: MainWindow) -> Scene:
    return Scene(window.workspace.document, window.tabs.name, window.workspace.held)


def set_scene(window: MainWindow, scene: Scene) -> None:
    # A field keeps half-typed text while it has the focus, and commits it on losing that.
    if not isinstance(window.focusWidget(), QPushButton):
        window.setFocus()
    window.playback.finish()
    window.tabs.select(scene.view)
    window.workspace.load(scene.document, scene.shown)
    if scene.animate:
        window.playback.animate()
