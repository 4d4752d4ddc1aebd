"""Runs the examples of the docstrings and the manual."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import marbles_lab

PACKAGE = Path(__file__).parents[1]
MANUAL = (PACKAGE / "../../docs/python.md").read_text(encoding="utf-8")
SCRIPTS = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", MANUAL, re.DOTALL)


def test_docstrings():
    names = [f"marbles_lab.{module.name}" for module in pkgutil.iter_modules(marbles_lab.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["marbles_lab", *names]]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("name", ["../../docs/python.md", "../../docs/values.md", "README.md"])
def test_sessions(name):
    page = (PACKAGE / name).read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(sessions, {}, "page", None, 0))
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("script", "printed"), SCRIPTS, ids=range(len(SCRIPTS)))
def test_scripts(script, printed, tmp_path):
    assert len(SCRIPTS) == MANUAL.count("```python")
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True
    )
    assert run.stdout == printed
