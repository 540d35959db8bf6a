"""Tests that inside.py runs beside the unit tests."""

import ast
import doctest
import sys
from importlib import import_module

import pytest

from tools.project import CORE, files_in

WITH_EXAMPLES = [
    file.relative_to(CORE.parent)
    for file in files_in(CORE, "*.py")
    if ">>>" in file.read_text(encoding="utf-8") and CORE / "cli" not in file.parents
]


@pytest.mark.parametrize("file", WITH_EXAMPLES, ids=str)
def test_the_examples_in_the_docstrings(file):
    """The packs have no docstrings, so the examples come from the source."""
    module = import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for node in ast.walk(ast.parse((CORE.parent / file).read_bytes())):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            text = ast.get_docstring(node) or ""
            runner.run(doctest.DocTestParser().get_doctest(text, dict(vars(module)), str(file), None, 0))
    assert runner.tries > 0 and runner.failures == 0


def test_the_core_comes_from_the_packs():
    assert sys.platform == "emscripten"
    for name in ("upwrite.pipeline", "upwrite.quadratic", "numpy", "json"):
        assert import_module(name).__file__.startswith("/shipped/")


@pytest.mark.parametrize(
    "code",
    [
        "import doctest",
        "from xml import dom",
        "import_module('numpy.random')",
        "import scipy.ndimage",
        "from PIL import Image",
        "import numpy; numpy.info(len)",  # NumPy then imports pydoc
    ],
)
def test_the_core_cannot_use_what_the_tests_brought(code):
    exec(code)
    with pytest.raises(pytest.fail.Exception, match="does not ship"):
        exec(compile(code, "upwrite/rare.py", "exec"))
