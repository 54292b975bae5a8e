"""Counts an instance's solutions with OR-Tools CP-SAT, on one worker.

    python cp_sat.py FILE boolean|all-different SECONDS

It prints the count, or "unfinished", and the solver's own time in seconds.
"""

import ast
import re
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model

Square = tuple[int, int]


def read_instance(path: Path) -> tuple[int, list[Square]]:
    """The size and the squares where a queen may stand, from 0. It shares nothing with our reader."""
    text = re.sub(r"\$.*", "", path.read_text())
    values = {
        name: ast.literal_eval(value)
        for name, value in re.findall(r"(\w+)\s*=\s*(\d+|\[[][\d,\s]*\])", text)
    }
    n = values["n"]
    blocks = {(row - 1, column - 1) for row, column in values.get("blocks", [])}
    diagonals = values.get("diags", [])[: values.get("numdiags")]

    def is_allowed(row: int, column: int) -> bool:
        return (
            (row, column) not in blocks
            and [row + column, 1] not in diagonals
            and [row - column + n - 1, 0] not in diagonals
            and all(r != row or c == column for r, c in values.get("init", []))
        )

    return n, [square for square in product(range(n), range(n)) if is_allowed(*square)]


def boolean_model(n: int, squares: list[Square]) -> cp_model.CpModel:
    """A variable for each square."""
    model = cp_model.CpModel()
    lines: defaultdict[tuple[str, int], list[cp_model.IntVar]] = defaultdict(list)
    for row, column in squares:
        queen = model.new_bool_var("")
        lines["row", row].append(queen)
        lines["column", column].append(queen)
        lines["sum", row + column].append(queen)
        lines["difference", row - column].append(queen)
    for line in product(["row", "column"], range(n)):
        model.add_exactly_one(lines.pop(line, []))
    for diagonal in lines.values():
        model.add_at_most_one(diagonal)
    return model


def all_different_model(n: int, squares: list[Square]) -> cp_model.CpModel:
    """A variable for each row."""
    model = cp_model.CpModel()
    queens = []
    for row in range(n):
        columns = [c for r, c in squares if r == row]
        if not columns:
            model.add_bool_or([])
        domain = cp_model.Domain.from_values(columns or [0])
        queens.append(model.new_int_var_from_domain(domain, ""))
    for slope in (-1, 0, 1):
        model.add_all_different(queen + slope * row for row, queen in enumerate(queens))
    return model


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def main(path: str, model: str, seconds: str) -> None:
    make = {"boolean": boolean_model, "all-different": all_different_model}[model]
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.max_time_in_seconds = float(seconds)
    status = solver.solve(make(*read_instance(Path(path))), counter)
    finished = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    print(counter.solutions if finished else "unfinished", solver.wall_time)


if __name__ == "__main__":
    main(*sys.argv[1:])
