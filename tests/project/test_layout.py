"""The folders of `src` and the Python modules are layers, and no files import each other."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

SRC = Path(__file__).parents[2] / "src"
LAYERS = "checker rules board format runtime solver engine prover commentary batch python".split()  # noqa: SIM905
FILES = [path for path in SRC.rglob("*.rs") if path.name not in ("lib.rs", "mod.rs")]


def test_a_folder_uses_only_those_before_it():
    for path in FILES:
        layer = LAYERS.index(path.relative_to(SRC).parts[0])
        used = set(re.findall(r"crate::(\w+)", path.read_text(encoding="utf-8")))
        assert used <= set(LAYERS[: layer + 1]), path


@pytest.mark.parametrize(
    ("folder", "parts"),
    [("solver", ["bitboard", "pairing", "dfpn"]), ("engine", ["position", "eval", "search"])],
)
def test_so_does_a_sub_folder(folder, parts):
    for at, part in enumerate(parts):
        code = "".join(path.read_text("utf-8") for path in (SRC / folder / part).glob("*.rs"))
        assert not set(re.findall(rf"crate::{folder}::(\w+)", code)) & set(parts[at + 1 :]), part


def test_the_search_knows_the_evaluation_by_its_interface_alone():
    code = "".join(path.read_text("utf-8") for path in (SRC / "engine/search").glob("*.rs"))
    assert set(re.findall(r"eval::(\w+)", code)) == {"evaluator"}


def imports(path):
    code = path.read_text(encoding="utf-8").partition("#[cfg(test)]\nmod tests")[0]
    for root, rest in re.findall(r"use (crate|super)::([^;]+);", code):
        folder = SRC if root == "crate" else path.parent
        for name in re.findall(r"\b[a-z_]+\b", rest):
            if (folder / name).is_dir():
                folder /= name
            elif (folder / f"{name}.rs").is_file():
                yield folder / f"{name}.rs"


def test_no_files_import_each_other():
    graph = {path: set(imports(path)) - {path} for path in FILES}
    assert sum(map(len, graph.values())) > len(FILES)
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_binding_knows_python():
    users = {path.relative_to(SRC).parts[0] for path in FILES if b"pyo3" in path.read_bytes()}
    assert users == {"python"}


def test_the_binding_has_one_way_up():
    imports = re.compile(r'import_exception!|import\(.*"tictactoe_rs')
    assert [path.name for path in FILES if imports.search(path.read_text("utf-8"))] == [
        "package.rs"
    ]


PACKAGE = SRC.parent / "python" / "tictactoe_rs"
# Each may import from its own layer and from those before it.
PYTHON_LAYERS = [
    {"_core", "_errors", "_extras", "_svg", "_types", "_versioned", "check_proof"},
    {"_arguments", "_move_review", "_pydantic", "_records", "_redirects"},
    {"_presentation"},
    {"_review", "_top_moves"},
    {"batch"},
    {"envs", "testing", "widget"},
    {"_cli"},
    {"__init__", "__main__"},
]


def python_imports(path):
    """Its relative imports, also those inside functions."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for target in (base / alias.name for alias in node.names):
                files = [target.with_name(target.name + end) for end in (".py", ".pyi")]
                files += [base.with_suffix(".py"), base.with_suffix(".pyi"), base / "__init__.py"]
                yield next(file for file in files if file.is_file())


def python_layer(path):
    name = Path(path.relative_to(PACKAGE).parts[0]).stem
    return next(at for at, layer in enumerate(PYTHON_LAYERS) if name in layer)


def test_the_python_modules_are_layers_too_and_none_import_each_other():
    graph = {path: set(python_imports(path)) - {path} for path in PACKAGE.rglob("*.py")}
    assert sum(map(len, graph.values())) > len(graph)
    for path, imported in graph.items():
        assert all(python_layer(other) <= python_layer(path) for other in imported), path
    graphlib.TopologicalSorter(graph).prepare()
