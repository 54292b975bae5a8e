"""The benchmark against CP-SAT, which fails if the two count differently."""

import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benches/cp_sat.py"


def compare(queens, *paths):
    command = [sys.executable, BENCHMARK, "--queens", queens, *paths]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_both_agree_on_each_kind_of_instance(tmp_path):
    instances = {
        "completion": "letting n = 8\nletting init = [[4, 1], [3, 3]]",
        "blocked": "letting n = 6\nletting blocks = [[1, 2],\n]",
        "diagonals": "n = 8\nnumdiags = 2\ndiags = [[7, 0], [7, 1], [3, 1]]",
    }
    for name, text in instances.items():
        (tmp_path / name).write_text(text)
    result = compare("queens", *(tmp_path / name for name in instances))
    assert result.returncode == 0, result.stderr
    counts = [line.split(" | ")[1] for line in result.stdout.splitlines()[2:]]
    assert counts == ["2", "3", "12"]


def test_a_wrong_count_is_caught(tmp_path):
    wrong, instance = tmp_path / "wrong", tmp_path / "instance"
    wrong.write_text("#!/bin/sh\necho 6,5\n")
    wrong.chmod(0o755)
    instance.write_text("n = 6")
    result = compare(wrong, instance)
    assert result.returncode == 1
    assert "queens counts 5, and CP-SAT 4" in result.stderr
