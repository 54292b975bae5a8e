"""Checks of single arguments, whose errors say what was expected."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

LARGEST_SIZE = 64


def expected(name: str, what: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {what}, not {type(value).__name__}")


def is_table(value: object) -> bool:
    """A series offers Arrow's stream too, and has no columns."""
    return hasattr(value, "__arrow_c_stream__") and hasattr(value, "columns")


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    if isinstance(value, (bool, np.bool_)) or not isinstance(value, (int, np.integer)):
        raise expected(name, "an integer", value)
    if not least <= (number := operator.index(value)) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def whole_or_none(name: str, value: Any, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def size(value: Any, name: str = "n") -> int:
    return whole(name, value, 1, LARGEST_SIZE)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise expected(name, "True or False", value)
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise expected(name, "a string", value)
    return value


def several(name: str, value: Any, what: str) -> list[Any]:
    """One string stands for a list of it, and None for an empty one."""
    if value is None or isinstance(value, str):
        return [] if value is None else [value]
    if not isinstance(value, Iterable) or isinstance(value, (bytes, Mapping)):
        raise expected(name, f"a list of {what}", value)
    return list(value)


def texts(name: str, value: Any) -> list[str]:
    return [text(f"each of {name}", own) for own in several(name, value, "strings")]


def squares(name: str, value: Any) -> list[str]:
    def spelt(square: Any) -> str:
        if isinstance(square, str):
            return square
        pair = list(square) if isinstance(square, (tuple, list, np.ndarray)) else []
        if len(pair) != 2:
            raise expected(f"each of {name}", 'like "d5" or (row, column)', square)
        return ",".join(str(size(own, f"a row or column of {name}")) for own in pair)

    return [spelt(own) for own in several(name, value, "squares")]


def pairs(name: str, value: Any, example: str) -> list[tuple[str, Any]]:
    if not isinstance(value, Mapping):
        raise expected(name, f"a dict such as {example}", value)
    return [(text(f"a key of {name}", key), own) for key, own in value.items()]
