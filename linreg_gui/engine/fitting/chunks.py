"""Long work cut into pieces that stay in the cache, and can be cancelled in between."""

from collections.abc import Iterator

from linreg_gui.engine.cancel import checkpoint


def chunks(count: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    for start in range(0, count, size):
        if start:
            checkpoint()
        yield slice(start, start + size)


def row_chunks(rows: int, columns: int) -> Iterator[slice]:
    return chunks(rows, max(2**15 // columns, 4 * columns))
