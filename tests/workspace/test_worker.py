import threading

import pytest

from linreg_gui.engine.cancel import rest
from linreg_gui.engine.messages import InputError
from linreg_gui.workspace.worker import Worker


def finish(worker):
    worker.join()
    worker.collect()
    assert not worker.busy


def endless(started):
    started.set()
    rest(100)
    yield "stale"


def test_the_newest_job_wins_and_those_between_never_start():
    worker, started, results, ran = Worker(), threading.Event(), [], []
    gate = threading.Event()

    def blocked():
        started.set()
        gate.wait()
        yield from endless(started)

    worker.submit(blocked, results.append)
    started.wait()
    for number in range(5):
        worker.submit(lambda number=number: iter([ran.append(number) or number]), results.append)
    gate.set()
    finish(worker)
    assert ran == results == [4]


def test_only_the_last_snapshot_is_delivered_and_on_the_collecting_thread():
    worker, seen = Worker(), []
    worker.submit(lambda: iter(range(100)), lambda n: seen.append((n, threading.current_thread())))
    finish(worker)
    assert seen == [(99, threading.current_thread())]


def test_a_cancelled_job_delivers_nothing():
    worker, started, results = Worker(), threading.Event(), []
    worker.submit(lambda: endless(started), results.append)
    started.wait()
    worker.cancel()
    finish(worker)
    assert results == []


@pytest.mark.parametrize(
    ("error", "message"), [(InputError("no"), "no"), (MemoryError(), "memory")]
)
def test_a_refusal_replaces_partial_results(error, message):
    def work():
        yield "partial"
        raise error

    worker, results = Worker(), []
    worker.submit(work, results.append, results.append)
    finish(worker)
    assert [message in str(result) for result in results] == [True]


def test_a_fault_is_raised_where_it_can_be_reported():
    worker = Worker()
    worker.submit(lambda: iter([1 / 0]), print)
    worker.join()
    with pytest.raises(ZeroDivisionError):
        worker.collect()
