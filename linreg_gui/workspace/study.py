"""A view's own computation, redone off the GUI thread whenever its inputs change."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic, TypeVar

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.cancel import rest
from linreg_gui.engine.messages import InputError
from linreg_gui.workspace.workspace import Workspace

Picture = TypeVar("Picture")


class Study(Generic[Picture]):
    """`draw` gets each result, and `refuse` each `InputError`, on the GUI thread."""

    def __init__(
        self,
        workspace: Workspace,
        draw: Callable[[Picture], None],
        refuse: Callable[[InputError], None],
    ) -> None:
        self._worker = workspace.workers.add()
        self._draw, self._refuse = draw, refuse
        self._key: object = None
        self._streaming_for: object = None

    def ask(self, key: object, compute: Callable[[], Picture]) -> None:
        """Compute, unless `key`, which stands for all the inputs, is the same as last time."""
        self.follow(key, lambda: iter([compute()]))

    def follow(
        self, key: object, compute: Callable[[], Iterator[Picture]], *, interrupt: bool = True
    ) -> None:
        """As `ask`, for a computation that yields ever fuller results."""
        if key != self._key:
            self._key = key
            self._worker.submit(compute, self._draw, self._refuse, interrupt=interrupt)

    def summarise(
        self, analysis: Analysis, compute: Callable[[Analysis], Picture], *inputs: object
    ) -> None:
        """As `ask`, for a summary of the runs. `inputs` is what else it depends on."""

        def glimpse_then_all() -> Iterator[Picture]:
            if analysis.is_large:
                yield compute(replace(analysis, complete=False))
                rest(0.08)  # In a drag the next request is about to come, and must not queue.
            yield compute(analysis)

        # Further runs do not outdate a picture that is being made, or a slow one would never show.
        subject = analysis.predictive, inputs
        interrupt, self._streaming_for = subject != self._streaming_for, subject
        self.follow((analysis.results, inputs), glimpse_then_all, interrupt=interrupt)

    def stop(self) -> None:
        """Abandon any work, and let go of the inputs. The next request starts afresh."""
        self._worker.cancel()
        self._key = self._streaming_for = None
