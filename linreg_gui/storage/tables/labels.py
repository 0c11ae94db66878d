"""Turns a column of text into levels, with one level for the spellings of one label."""

import heapq
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.storage.tables.header import tidy

_RUN = 10_000  # Labels handled between checkpoints.


def find_levels(blocks: Iterable[list[str]]) -> tuple[tuple[str, ...], Floats]:
    """The sorted levels, and each cell's position among them."""
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    cells = np.concatenate(
        [np.fromiter(map(seen.__getitem__, block), np.intp, len(block)) for block in blocks]
    )
    uses = np.bincount(cells).tolist()
    groups: defaultdict[str, int] = defaultdict(count().__next__)
    labels: list[str] = []
    group_of, label_uses = [], []
    for number, spelling in enumerate(seen):
        if number % _RUN == 0:
            checkpoint()
        label = tidy(spelling)
        group = groups[_gist(label)]
        group_of.append(group)
        if group == len(labels):
            labels.append(label)
            label_uses.append(uses[number])
        elif (uses[number], label.istitle()) > (label_uses[group], labels[group].istitle()):
            labels[group], label_uses[group] = label, uses[number]

    # Sorted in runs, because one sort of a million labels would stall the window.
    runs = [
        sorted(range(start, min(start + _RUN, len(labels))), key=labels.__getitem__)
        for start in range(0, len(labels), _RUN)
    ]
    levels: list[str] = []
    position = np.empty(len(labels))
    for group in heapq.merge(*runs, key=labels.__getitem__):
        if len(levels) % _RUN == 0:
            checkpoint()
        position[group] = len(levels)
        levels.append(labels[group])
    return tuple(levels), position[np.array(group_of, np.intp)][cells]


def _gist(label: str) -> str:
    """North, NORTH and "north." are one label. In short codes such as Aa and AA, case counts."""
    plain = unicodedata.normalize("NFKC", label).removesuffix(".")
    folded = plain.casefold()
    usual_case = plain.isupper() or plain.istitle() or plain[1:].islower()
    return folded if usual_case and (len(plain) > 2 or folded == "no") else plain
