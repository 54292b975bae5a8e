"""Seeded random expressions have the values that Python gives them, and the same errors."""

import json
import math
import random
import subprocess
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

SIGNS = ["<", "<=", "==", "!=", ">=", ">"]
RANGES = [
    [("1", "n"), ("2", "n - 1"), ("1", "3")],
    [("1", "n"), ("i + 1", "n"), ("i", "min(i + 2, n)")],
]


def run(*arguments):
    command = ["queens", "--quiet", *map(str, arguments)]
    return subprocess.run(command, check=False, capture_output=True, text=True)


def queens(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Author:
    """Writes one text for both languages, with few brackets, so that precedence is compared too.

    Only a range differs: it stands between braces, for `ours` and `pythons` to spell.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.variables = []

    def index(self):
        own = self.random.choice([*self.variables, *self.variables, "1", "3", "n"])
        return self.random.choice([own, own, own, f"n + 1 - {own}", f"q[{own}]"])

    def atom(self, depth):
        below = depth - 1
        simple = [
            lambda: f"q[{self.index()}]",
            lambda: f"q[{self.index()}]",
            lambda: f"row[{self.index()}]",
            lambda: self.random.choice([*self.variables, "n", "2", "3", "70", "200"]),
            lambda: self.random.choice(["cycles()", f"cycle({self.index()})"]),
        ]
        nested = [
            lambda: f"({self.number(below)})",
            lambda: f"({self.condition(below)})",
            lambda: f"abs({self.number(below)})",
            lambda: f"q[{self.atom(0)} - 1]",
            lambda: self.call(below),
            lambda: self.choice(below),
            lambda: self.over(["sum", "distinct", "min", "max"], self.number),
            lambda: self.over(["count"], self.condition),
        ]
        return self.random.choice(simple + nested * (depth > 0))()

    def call(self, depth):
        name = self.random.choice(["min", "max", "gcd"])
        return f"{name}({self.number(depth)}, {self.number(depth)})"

    def choice(self, depth):
        yes, no = self.number(depth), self.number(depth)
        return f"({yes} if {self.condition(depth)} else {no})"

    def number(self, depth):
        def factor():
            sign = self.random.choice(["", "", "", "-"])
            return sign + self.atom(depth) + self.random.choice([""] * 9 + [" ** 2"])

        text = factor()
        for _ in range(self.random.randrange(3)):
            text += f" {self.random.choice(['+', '+', '-', '*', '//', '%'])} {factor()}"
        return text

    def condition(self, depth):
        def comparison():
            text = self.number(depth)
            for _ in range(self.random.choice([1, 1, 1, 2])):
                text += f" {self.random.choice(SIGNS)} {self.number(0)}"
            return text

        def part():
            kinds = [comparison] * 4 + [lambda: f"queen({self.index()}, q[2] % n + 1)"]
            kinds += [lambda: self.over(["all", "any"], self.condition)] * (depth > 0)
            return self.random.choice(["", "", "not "]) + self.random.choice(kinds)()

        text = part()
        while self.random.random() < 0.3:
            text += f" {self.random.choice(['and', 'or'])} {part()}"
        return text

    def over(self, names, body):
        ranges = ""
        for variable, choices in zip("ij", RANGES[: self.random.choice([1, 2])]):
            self.variables.append(variable)
            ranges += " for {} in {{{};{}}}".format(
                variable, *self.random.choice(choices)
            )
            if self.random.random() < 0.2:
                ranges += f" if {self.condition(0)}"
        text = f"{self.random.choice(names)}({body(0)}{ranges})"
        self.variables = []
        return text


def ours(text):
    return text.replace("{", "").replace(";", "..").replace("}", "")


def pythons(text):
    return text.replace("{", "range(").replace(";", ", ").replace("}", " + 1)")


def names_for(board):
    q = dict(enumerate(board, 1))

    def cycle_of(start):
        members = [start]
        while q[members[-1]] != start:
            members.append(q[members[-1]])
        return frozenset(members)

    return {
        "n": len(board),
        "q": q,
        "row": {column: row for row, column in q.items()},
        "queen": lambda row, column: q[row] == column,
        "cycle": lambda row: len(cycle_of(row)),
        "cycles": lambda: len({cycle_of(row) for row in q}),
        "count": sum,
        "distinct": lambda values: len(set(values)),
        "gcd": math.gcd,
        # Ours look at every term, so an error is one wherever it stands in the range.
        "all": lambda terms: all(list(terms)),
        "any": lambda terms: any(list(terms)),
    }


def values_by_python(text, boards):
    """Nothing if some board has no value."""
    code = compile(pythons(text), "expression", "eval")
    try:
        return [eval(code, names_for(board)) for board in boards]
    except (KeyError, ValueError, ZeroDivisionError):
        return None


def listed(n, *options):
    lines = queens("list", n, "--format", "jsonl", *options).splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("n", [6, 8, 9])
def test_numbers_are_pythons(n):
    boards, outcomes = [row["solution"] for row in listed(n)], Counter()
    for seed in range(200):
        text = "0 + " + Author(1000 * n + seed).number(seed % 3)
        define = ["--define", f"own={ours(text)}"]
        expected = values_by_python(text, boards)
        outcomes[expected and len(set(expected)) > 1] += 1
        if expected is None:
            assert run("list", n, "--format", "csv", *define).returncode == 2, text
            continue
        assert [row["own"] for row in listed(n, *define)] == expected, text
        counted = queens("count", n, *define, "--by", "own", "--format", "json")
        totals = {row["own"]: row["total"] for row in json.loads(counted)}
        assert +Counter(totals) == Counter(expected), text
    assert outcomes[True] > 80 and outcomes[None] > 5, outcomes


@pytest.mark.parametrize("n", [7, 9])
def test_conditions_select_what_python_does(n):
    boards, selective = [row["solution"] for row in listed(n)], 0
    for seed in range(200):
        text = Author(1000 * n + seed).condition(seed % 3)
        expected = values_by_python(text, boards)
        if expected is None:
            assert run("count", n, "--where", ours(text)).returncode == 2, text
            continue
        matches = [board for board, holds in zip(boards, expected) if holds]
        found = [row["solution"] for row in listed(n, "--where", ours(text))]
        assert found == matches, text
        selective += 0 < len(matches) < len(boards)
    assert selective > 50


def test_a_defined_field_has_its_type_in_parquet(tmp_path):
    defined = ["--define", "big=-(2**40) * q1", "--define", "rises=q1 < q2"]
    queens("dataset", 6, "--out", tmp_path, "--formats", "parquet", *defined)
    table = pq.read_table(tmp_path / "n06" / "solutions.parquet")
    assert table.schema.names[-2:] == ["big", "rises"]
    assert table.schema.types[-2:] == [pa.int64(), pa.bool_()]
    assert table["big"].to_pylist() == [-(2**40) * q1 for q1 in (2, 3, 4, 5)]
    assert table["rises"].to_pylist() == [True, True, False, False]
