"""The keywords that calls share, and the records of them that the native part reads."""

from __future__ import annotations

import logging
import os
import sys
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from . import _arguments as check

Path = str | os.PathLike[str]
Shares = str | Mapping[str, float]
Squares = Iterable[str | Sequence[int]]


# The library words a remedy for any caller, and so names no keyword.
_KEYWORDS = {
    "how many each puzzle has": "per_puzzle",
    "can skip such boards": "skip_invalid",
    "select one with n=": "where",
    "name the column": "column",
}


class Running(TypedDict, total=False):
    threads: int | None
    simd: str
    progress: bool


class Options(Running, total=False):
    where: str | Iterable[str] | None
    define: Mapping[str, str] | None
    queens: Squares | None
    blocks: Squares | None
    instance: Path | None


def check_keywords(given: Mapping[str, object], known: type) -> None:
    names = sorted(known.__annotations__)
    for name in given.keys() - names:
        others = ", ".join(names)
        raise TypeError(
            f"unexpected keyword {name!r}: beside its own, it takes {others}"
        )


class Select:
    def __init__(self, options: Mapping[str, Any]) -> None:
        define, instance = options.get("define"), options.get("instance")
        named = [] if define is None else check.pairs("define", define, '{"a": "q1"}')
        self.definitions = [(name, check.text(name, own)) for name, own in named]
        self.conditions = check.texts("where", options.get("where"))
        self.queens = check.squares("queens", options.get("queens"))
        self.blocks = check.squares("blocks", options.get("blocks"))
        self.instance = None if instance is None else os.fspath(instance)


class Run:
    """How one call runs. As a context, it clears its progress and completes errors."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        threads = options.get("threads")
        self.threads = (
            0 if threads is None else check.whole("threads", threads, 1, 1024)
        )
        self.simd = check.text("simd", options.get("simd", "auto"))
        is_shown = check.flag("progress", options.get("progress", False))
        self.report = _Progress() if is_shown else None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self.report:
            self.report.show("")
        for words, keyword in _KEYWORDS.items():
            if isinstance(error, ValueError) and words in str(error):
                error.args = (f"{error} (the keyword is {keyword})",)


class _Progress:
    def __init__(self) -> None:
        self.start = self.shown_at = time.monotonic()
        self.width = 0

    def __call__(self, share: float | None, boards: int) -> None:
        now = time.monotonic()
        if now - self.shown_at < 0.2:
            return
        self.shown_at, spent = now, now - self.start
        parts = [f"{share:.0%}"] if share is not None else []
        parts += [f"{boards:,} boards"] if boards else []
        parts += [f"{spent:.0f} s"]
        if share is not None and share > 0.01:
            parts += [f"about {spent * (1 - share) / share:.0f} s left"]
        self.show(", ".join(parts))

    def show(self, line: str) -> None:
        if line or self.width:
            end = "" if line else "\r"
            print(f"\r{line:{self.width}}", end=end, file=sys.stderr, flush=True)
        self.width = len(line)


def settle(options: Mapping[str, Any]) -> tuple[Select, Run]:
    check_keywords(options, Options)
    return Select(options), Run(options)


@dataclass
class Columns:
    fields: list[str] | None
    shares: str | None
    seed: int
    zero_based: bool


def columns(fields: Any, split: Any, seed: Any, zero_based: Any) -> Columns:
    if split is not None and not isinstance(split, str):
        shares = check.pairs("split", split, '{"train": 0.8, "test": 0.2}')
        split = ",".join(f"{name}={share}" for name, share in shares)
    names = None if fields is None else check.texts("fields", fields)
    if names == []:
        raise ValueError("fields is empty: name at least one, or leave it out")
    seed = check.whole("seed", seed)
    return Columns(names, split, seed, check.flag("zero_based", zero_based))


def log(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("n_queens").info("%s", note)


def warn_of_walk() -> None:
    warnings.warn(
        "these are drawn by a random walk, which is approximate: it passes tests of "
        "uniformity, but has no proof",
        stacklevel=3,
    )
