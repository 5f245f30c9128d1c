"""A cached property without the lock that Python 3.11's takes, which costs more than most of ours compute."""

from collections.abc import Callable
from typing import Any


class lazy:
    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value
