"""Drawing samples and runs, and pinning them to compare."""

from dataclasses import replace

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    workspace, playback = window.workspace, window.playback

    def toggle_pin() -> None:
        document, shown = workspace.document, workspace.analysis
        pinned = None
        if document.pinned is None and shown is not None:
            # What is on screen, with the runs done so far.
            pinned = replace(shown.document, pinned=None).edit(runs=max(1, playback.done))
        workspace.change(replace(document, pinned=pinned))

    def is_under_way() -> bool:
        return playback.is_running or playback.is_paused

    return [
        Command("new_sample", "Run", "New sample", playback.new_sample, "Space",
                "Draw afresh, with the next seed.", button="primary"),
        Command("animate", "Run", "Animate", playback.toggle_animation, "Ctrl+R",
                "Show sample after sample, while the fan and the histograms build up.",
                checked=lambda: playback.animating and not playback.is_paused,
                button="centre", button_text="▶ Animate", checked_text="Pause"),
        Command("add_one", "Run", "Add one run", lambda: playback.add(1), "Ctrl+.",
                "Draw one more sample, and show it.", button="centre", button_text="+1"),
        Command("add_hundred", "Run", "Add 100 runs", lambda: playback.add(100), "Ctrl+,",
                "Draw and fit 100 more samples.", button="centre", button_text="+100"),
        Command("pause", "Run", "Pause or resume", playback.toggle_pause, "Ctrl+Space",
                enabled=is_under_way, starts_group=True),
        Command("stop", "Run", "Stop, and keep the runs so far", playback.stop,
                enabled=is_under_way),
        Command("finish", "Run", "Skip to all the runs", playback.finish,
                enabled=lambda: workspace.held is not None),
        Command("pin", "Run", "Pin to compare", toggle_pin, "Ctrl+K",
                "Freeze these results, to see them in purple beside whatever you change next.",
                enabled=lambda: bool(workspace.analysis or workspace.document.pinned),
                checked=lambda: workspace.document.pinned is not None,
                button="centre", checked_text="Unpin", starts_group=True),
    ]  # fmt: skip
