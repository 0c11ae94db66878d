"""A cache that lives exactly as long as the result that it is about."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")


def remembered(
    function: Callable[Concatenate[Owner, Rest], Result],
) -> Callable[Concatenate[Owner, Rest], Result]:
    """Keep the latest result for each first argument, until that argument is freed.

    `lru_cache` would keep hundreds of megabytes of outdated runs alive. The other arguments are
    compared with `==`; neither they nor the result may refer to the first.
    """
    latest: WeakKeyDictionary[Any, tuple[object, Result]] = WeakKeyDictionary()

    @wraps(function)
    def recall(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        known = latest.get(owner)
        if known is None or known[0] != (args, kwargs):
            known = latest[owner] = (args, kwargs), function(owner, *args, **kwargs)
        return known[1]

    return recall
