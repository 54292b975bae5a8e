"""These tests need the package installed, and its `queens` on the PATH."""

import subprocess

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def queens():
    def run(*arguments):
        command = ["queens", "--quiet", *map(str, arguments)]
        return subprocess.run(
            command, check=True, capture_output=True, text=True
        ).stdout

    return run
