"""What the library's readers are given: a path, or some data as a file in memory."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from ._native import Arrow
from ._options import Options


class Reading(TypedDict, total=False):
    column: str | None
    input_format: str | None
    input_base: int | None
    by_column: bool
    size: int | None


class ReadingOptions(Reading, Options, total=False):
    pass


def stated_base(options: Mapping[str, Any]) -> bool | None:
    """Whether the input counts from 0, if the user says."""
    base = options.get("input_base")
    return None if base is None else not check.whole("input_base", base, 0, 1)


class Source:
    def __init__(
        self, name: str, content: bytes | None, options: Mapping[str, Any]
    ) -> None:
        self.name, self.content = name, content
        self.column, self.format = (
            None if options.get(own) is None else check.text(own, options[own])
            for own in ("column", "input_format")
        )
        self.zero_based, size = stated_base(options), options.get("size")
        self.by_column = check.flag("by_column", options.get("by_column", False))
        self.size = None if size is None else check.size(size, "size")


def of_file_or_table(name: str, data: Any, options: Mapping[str, Any]) -> Source | None:
    if isinstance(data, (str, os.PathLike)):
        return Source(os.fsdecode(data), None, options)
    if check.is_table(data):
        arrow = Arrow.from_stream(data.__arrow_c_stream__())
        return Source(name, arrow.to_parquet(), options)
    return None


def of_array(name: str, array: NDArray[Any], options: Mapping[str, Any]) -> Source:
    file = io.BytesIO()
    np.save(file, array)
    return Source(name, file.getvalue(), options)
