"""Times `queens count --instance` beside OR-Tools CP-SAT, one worker each, and compares the counts.

    pip install ortools
    cargo build --release
    python benches/cp_sat.py FILE...

CP-SAT is given two models and credited with the faster. Its time is that of the solver alone, and
ours is that of the whole process.
"""

import argparse
import ast
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model

Square = tuple[int, int]

ROUNDS = 5
# A case that has taken this many seconds in all is not run again.
ENOUGH = 5.0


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


def run_cp_sat(model: cp_model.CpModel, limit: float) -> tuple[float, int | None]:
    """The seconds, and the count unless the time ran out."""
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.max_time_in_seconds = limit
    finished = solver.solve(model, counter) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return solver.wall_time, counter.solutions if finished else None


def run_queens(queens: str, path: Path) -> tuple[float, int | None]:
    options = ["--fields", "total", "--format", "csv", "--threads", "1", "--quiet"]
    command = [queens, "count", f"--instance={path}", *options]
    start = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - start, int(output.split(b",")[-1])


def best_of(run: Callable[[], tuple[float, int | None]]) -> tuple[float, int | None]:
    runs = [run()]
    while len(runs) < ROUNDS and sum(seconds for seconds, _ in runs) < ENOUGH:
        runs.append(run())
    return min(runs, key=lambda outcome: outcome[0])


def compare(path: Path, queens: str, limit: float) -> str:
    """A row of the table."""
    ours, total = best_of(lambda: run_queens(queens, path))
    cells, fastest, is_bound = [], limit, True
    for make in (boolean_model, all_different_model):
        model = make(*read_instance(path))
        # The second model matters only if it is the faster, so it gets no longer than it needs for that.
        patience = min(limit, max(fastest, 1.0))
        seconds, count = best_of(partial(run_cp_sat, model, patience))
        if count is None:
            cells.append(f"over {patience:.1f}")
            continue
        if count != total:
            sys.exit(f"{path}: queens counts {total}, and CP-SAT {count}")
        cells.append(f"{seconds:.3f}")
        fastest, is_bound = min(fastest, seconds), False
    speed_up = f"{'over ' if is_bound else ''}{fastest / ours:.0f}×"
    return f"| {path.name} | {total} | {ours:.4f} | {' | '.join(cells)} | {speed_up} |"


def main() -> None:
    built = Path(__file__).parent.parent / "target/release/queens"
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--queens", default=str(built), help="the command to time")
    parser.add_argument("--limit", type=float, default=300, help="CP-SAT's seconds")
    arguments = parser.parse_args()
    print(
        "| instance | solutions | queens | CP-SAT, Boolean | CP-SAT, all-different | speed-up |"
    )
    print("| --- " * 6 + "|")
    for path in arguments.files:
        print(compare(path, arguments.queens, arguments.limit), flush=True)


if __name__ == "__main__":
    main()
