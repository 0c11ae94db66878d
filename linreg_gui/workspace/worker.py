"""Runs jobs on a Python thread, newest first, and leaves results in a one-slot mailbox."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np

from linreg_gui.engine.cancel import Cancelled, checkpoint, is_cancelled
from linreg_gui.engine.messages import InputError

Result = TypeVar("Result")

# An outdated job may take this long over its first result. Were it cancelled at once, a slider
# that moves faster than the engine would show nothing until it stopped.
_GRACE_SECONDS = 0.06


@dataclass
class _Job:
    work: Callable[[], Iterator[Any]]
    deliver: Callable[[Any], None]
    refuse: Callable[[InputError], None]
    outdated: bool = False
    dropped: bool = False  # Not even its results so far are wanted.


def _reraise(error: BaseException) -> None:
    raise error


class Worker:
    """The thread touches no Qt object, and exists only while there is work.

    Call the methods from one thread. Callbacks run on that thread, inside `collect`.
    """

    def __init__(self, on_submit: Callable[[], None] = lambda: None) -> None:
        self._on_submit = on_submit
        self._lock = threading.Lock()
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self._mailbox: Callable[[], None] | None = None
        self._thread: threading.Thread | None = None
        self._has_thread = False

    @property
    def busy(self) -> bool:
        with self._lock:
            return self._has_thread or self._mailbox is not None

    def submit(
        self,
        work: Callable[[], Iterator[Result]],
        deliver: Callable[[Result], None],
        refuse: Callable[[InputError], None] = _reraise,
        *,
        interrupt: bool = True,
    ) -> None:
        """`work` yields ever better results. Unless it may `interrupt`, it waits its turn."""
        with self._lock:
            self._waiting = _Job(work, deliver, refuse)
            if interrupt and self._running:
                self._running.outdated = True
            needs_thread, self._has_thread = not self._has_thread, True
        if needs_thread:
            self.join()
            self._thread = threading.Thread(target=self._serve, name="worker")
            self._thread.start()
        self._on_submit()

    def cancel(self) -> None:
        """Drop all work and any result not yet collected."""
        with self._lock:
            self._waiting = self._mailbox = None
            if self._running:
                self._running.dropped = True

    def join(self) -> None:
        if self._thread is not None:
            self._thread.join()

    def collect(self) -> None:
        with self._lock:
            callback, self._mailbox = self._mailbox, None
        if callback is not None:
            callback()

    def _serve(self) -> None:
        while True:
            with self._lock:
                job = self._running = self._waiting
                self._waiting, self._has_thread = None, job is not None
            if job is None:
                return
            # Overflow leaves values that are shown as undefined; numpy need not say so too.
            with np.errstate(all="ignore"):
                self._run(job)

    def _run(self, job: _Job) -> None:
        grace_ends = time.perf_counter() + _GRACE_SECONDS
        is_cancelled.set(lambda: job.dropped or (job.outdated and time.perf_counter() > grace_ends))
        try:
            for result in job.work():
                self._post(job, partial(job.deliver, result))
                grace_ends = 0
                checkpoint()
        except Cancelled:
            pass
        except InputError as error:
            self._post(job, partial(job.refuse, error.with_traceback(None)))
        except MemoryError:
            self._post(job, partial(job.refuse, InputError("There is not enough memory for this.")))
        except Exception as error:
            self._post(job, partial(_reraise, error))

    def _post(self, job: _Job, callback: Callable[[], None]) -> None:
        with self._lock:
            if not job.dropped:
                self._mailbox = callback
