"""The docstrings, the manual's page, the README and the example script."""

import doctest
import pathlib
import re
import subprocess
import sys

import pytest

import n_queens as nq

REPOSITORY = pathlib.Path(__file__).parents[2]
PLAIN_RECORDS = ["Counts", "Marks", "Scores"]


def assert_examples_hold(text):
    names = {"nq": nq, "pathlib": pathlib}
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("name", sorted({"", *nq.__all__} - {*PLAIN_RECORDS}))
def test_each_docstring_has_an_example_that_holds(name):
    assert_examples_hold((getattr(nq, name) if name else nq).__doc__)


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual(page):
    blocks = re.findall(
        r"```pycon\n(.*?)```", (REPOSITORY / page).read_text(), re.DOTALL
    )
    assert_examples_hold("\n".join(blocks))


def test_the_baseline_does_better_with_more_givens():
    script = REPOSITORY / "python/examples/baseline.py"
    printed = subprocess.check_output([sys.executable, script], text=True)
    shares = [float(own) for own in re.findall(r"givens: +([\d.]+)%", printed)]
    assert len(shares) == 4 and 0 < shares[0] and shares == sorted(shares)
