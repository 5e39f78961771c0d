"""Getting at the functions of a file that plays a game when it is imported."""

import __future__

import ast
import itertools
import sys
from functools import partial
from os import PathLike
from pathlib import Path
from types import CodeType, ModuleType
from typing import NoReturn

from .._arguments import seconds
from .._presentation import shown
from ._harness import Crash, Halted, Harness

__tracebackhide__ = True

_numbers = itertools.count(1)


def load_script(path: str | PathLike[str], *, timeout: float | None = 5) -> ModuleType:
    """A module with the file's functions, classes and constants, even if it plays a game.

    It runs each top-level statement, with no input and its output dropped. One that asks for input,
    exits, raises or takes over `timeout` seconds is passed over, and the error for a name that is
    then missing says why. A syntax error is raised. The file runs with your rights.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.py")
    ...     _ = path.write_text("name = input('Who plays? ')\\nSIZE = 3\\n")
    ...     script = load_script(path)
    >>> script.SIZE
    3
    >>> script.name
    Traceback (most recent call last):
    AttributeError: game.py has no 'name', as its statement on line 1 calls input()
    """
    path, timeout = Path(path), seconds(timeout, "timeout")
    source = path.read_bytes()
    whole = compile(source, path, "exec", dont_inherit=True)
    flags = whole.co_flags & __future__.annotations.compiler_flag

    # No two students' files may share a module, nor take the place of a real one.
    module, missing = ModuleType(f"script_{next(_numbers)}"), dict[str, str]()
    vars(module).update(
        __file__=str(path),
        __missing_names__=missing,
        __getattr__=partial(_refuse, path, missing),
    )
    # Dataclasses and pickles look a class's module up by its name.
    sys.modules[module.__name__] = module
    for statement in ast.parse(source, path).body:
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        if failure := _failure(code, module, timeout):
            why = f"as its statement on line {statement.lineno} {failure}"
            for name in _names_set_by(statement):
                missing.setdefault(name, f"{shown.plain(path.name)} has no {name!r}, {why}")
    return module


def _failure(code: CodeType, module: ModuleType, timeout: float | None) -> str | None:
    """Runs one statement, and says what it does if it does not come to its end."""
    harness = Harness[None](timeout)
    try:
        outcome = harness.run(lambda: harness.call(None, exec, code, vars(module)))
    except Halted as halted:
        return str(halted.error)
    return f"raises {shown.exception(outcome.error)}" if isinstance(outcome, Crash) else None


def _names_set_by(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Name(ctx=ast.Store()):
            return [node.id]
        case ast.alias():
            return [node.asname or node.name.partition(".")[0]]
    return [name for child in ast.iter_child_nodes(node) for name in _names_set_by(child)]


def _refuse(path: Path, missing: dict[str, str], name: str) -> NoReturn:
    raise AttributeError(missing.get(name, f"{shown.plain(path.name)} has no {name!r}"))
