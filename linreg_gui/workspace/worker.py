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
_IDLE_SECONDS = 2.0  # Starting a thread for each job would hold up the window.


@dataclass
class _Job:
    work: Callable[[], Iterator[Any]]
    deliver: Callable[[Any], None]
    refuse: Callable[[InputError], None]
    outdated: bool = False
    has_posted: bool = False
    dropped: bool = False  # Not even its results so far are wanted.


def _reraise(error: BaseException) -> None:
    raise error


class Worker:
    """The thread touches no Qt object, and ends soon after its work does.

    Call the methods from one thread. Callbacks run on that thread, inside `collect`.
    """

    def __init__(self, on_submit: Callable[[], None] = lambda: None) -> None:
        self._on_submit = on_submit
        self._lock = threading.Condition()
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self._mailbox: Callable[[], None] | None = None
        self._thread: threading.Thread | None = None
        self._has_thread = self._may_idle = False

    @property
    def busy(self) -> bool:
        with self._lock:
            return bool(self._running or self._waiting or self._mailbox)

    @property
    def has_mail(self) -> bool:
        return self._mailbox is not None

    @property
    def owes_result(self) -> bool:
        """Whether a job has yet to give its first result."""
        with self._lock:
            job = self._waiting or self._running
            return job is not None and not (job.has_posted or job.dropped)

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
            needs_thread, self._has_thread, self._may_idle = not self._has_thread, True, True
            self._lock.notify()
        if needs_thread:
            if self._thread is not None:
                self._thread.join()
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
        """Wait until the work is done and the thread has ended."""
        with self._lock:
            self._may_idle = False
            self._lock.notify()
        if self._thread is not None:
            self._thread.join()

    def collect(self) -> None:
        with self._lock:
            callback, self._mailbox = self._mailbox, None
        if callback is not None:
            callback()

    def _serve(self) -> None:
        # Overflow leaves values that are shown as undefined; numpy need not say so too.
        with np.errstate(all="ignore"):
            while self._take_job():
                self._run()

    def _take_job(self) -> bool:
        is_cancelled.set(bool)  # Lets go of the last job, and so of its inputs.
        with self._lock:
            self._running = None
            self._lock.wait_for(lambda: self._waiting or not self._may_idle, _IDLE_SECONDS)
            self._running, self._waiting = self._waiting, None
            self._has_thread = self._running is not None
            return self._has_thread

    def _run(self) -> None:
        job = self._running
        assert job is not None
        grace_ends = time.perf_counter() + _GRACE_SECONDS
        is_cancelled.set(
            lambda: (
                job.dropped
                or (job.outdated and (job.has_posted or time.perf_counter() > grace_ends))
            )
        )
        try:
            for result in job.work():
                self._post(job, partial(job.deliver, result))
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
            job.has_posted = True
            if not job.dropped:
                self._mailbox = callback
