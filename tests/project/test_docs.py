"""The Python examples in the README, the docs and the docstrings run."""

import doctest
import importlib.metadata
import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import notices
import stub_docs
import tictactoe_rs
from tictactoe_rs import batch, testing, widget
from tictactoe_rs.envs import aec

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in PAGES if re.search("```(pycon|python)", page.read_text())]


def assert_examples_hold(text, name, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_pages(page):
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
    for name, test in list(names.items()):
        if name.startswith("test_"):
            test()
    assert_examples_hold("\n".join(blocks(page, "pycon")), page.name, names)


MODULES = [tictactoe_rs, batch, testing, widget, aec]
PUBLIC = {
    f"{module.__name__}.{name}": item
    for module in MODULES
    for name in module.__all__
    if inspect.isclass(item := getattr(module, name)) or inspect.isroutine(item)
}


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_function_and_class_has_an_example_that_holds(name):
    item, module = PUBLIC[name], importlib.import_module(name.rpartition(".")[0])
    members = [
        getattr(item, name) for name in getattr(item, "__dict__", ()) if not name.startswith("_")
    ]
    assert ">>>" in item.__doc__
    text = "\n\n".join(inspect.getdoc(part) or "" for part in [item, *members, tictactoe_rs])
    assert_examples_hold(
        text, name, {"np": np, **vars(tictactoe_rs), **vars(module), item.__name__: item}
    )


def test_the_stub_has_the_docstrings_of_help():
    stale = stub_docs.out_of_step(stub_docs.STUB.read_text(encoding="utf-8"))
    assert not [node.name for node, _ in stale], "run `make stubs`"


@pytest.mark.slow
def test_the_licence_notices_are_those_of_the_crates():
    assert notices.NOTICES.read_text(encoding="utf-8") == notices.text(), "run `make notices`"


def test_the_page_for_pypi_has_no_link_that_would_break_there():
    description = importlib.metadata.metadata("tictactoe-rs").json["description"]
    assert "gomoku" in description
    assert not re.findall(r"\]\((?!https://)|src=", description)
