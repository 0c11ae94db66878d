"""Lessons and presenting. Their code is loaded when one of them is first used."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.course import COURSE, course_text
from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.files.dialogs import choose_file
from linreg_gui.ui.views import TABS
from linreg_gui.ui.window import MainWindow

if TYPE_CHECKING:
    from linreg_gui.ui.teaching.presenter import Presenter


def commands(window: MainWindow) -> list[Command]:
    @cache
    def presenter() -> "Presenter":
        from linreg_gui.ui.teaching.presenter import Presenter

        return Presenter(window)

    def is_used() -> bool:
        return presenter.cache_info().currsize > 0

    def is_active() -> bool:
        return is_used() and presenter().is_active

    def start(name: str) -> None:
        from linreg_gui.storage.lessons.reading import read_lesson

        presenter().tutor.start(read_lesson(course_text(name), TABS))

    def start_own(path: Path) -> None:
        from linreg_gui.storage.lessons.reading import open_lesson

        try:
            lesson = open_lesson(path, TABS)
        except InputError as error:
            window.tabs.refuse(str(error))
        else:
            presenter().tutor.start(lesson)

    choose = partial(choose_file, window, "Lessons (*.toml);;All files (*)", start_own)
    course = [
        Command(f"lesson_{name}", "Lessons", f"{number}. {title}", partial(start, name))
        for number, (name, title) in enumerate(COURSE.items(), 1)
    ]
    return [
        *course,
        Command("open_lesson", "Lessons", "Open a lesson file…", choose,
                tip="One of your own: the manual describes the format.", starts_group=True),
        Command("next_page", "Lessons", "Forward", lambda: presenter().turn(1), "PgDown",
                "To the answer or the next step; when presenting without a lesson, the next view.",
                enabled=is_active, starts_group=True),
        Command("previous_page", "Lessons", "Back", lambda: presenter().turn(-1), "PgUp",
                enabled=is_active),
        Command("reset_scene", "Lessons", "Reset the scene", lambda: presenter().reset(), "F9",
                "Back to the step's scene or, when presenting without a lesson, to how it began.",
                enabled=is_active),
        Command("leave_lesson", "Lessons", "Leave the lesson", lambda: presenter().tutor.leave(),
                tip="Your own work comes back.",
                enabled=lambda: is_used() and presenter().tutor.lesson is not None),
        Command("present", "View", "Present", lambda: presenter().toggle(), "F5",
                "Full screen, with large type and few controls. Esc leaves.",
                checked=lambda: is_used() and presenter().is_presenting, button="right"),
    ]  # fmt: skip
