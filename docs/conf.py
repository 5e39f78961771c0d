"""Sphinx's settings for `make docs`."""

import re
import shutil
from pathlib import Path
from typing import Any

project = html_title = "tictactoe-rs"
extensions = ["autoapi.extension", "myst_nb"]
html_theme, html_show_copyright, smartquotes = "furo", False, False
default_role, exclude_patterns, myst_heading_anchors = "literal", ["pypi.md"], 3

# The notebooks show their saved outputs. A widget needs a kernel, so its picture stands in.
nb_execution_mode = "off"
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

# The reference is read from the source and the stub, so the site needs no build of the crate.
COPY = Path("../target/reference/tictactoe_rs")
autoapi_dirs, autoapi_root, autoapi_add_toctree_entry = [COPY], "reference", False
autoapi_file_patterns = ["*.pyi", "*.py"]
autoapi_ignore = ["*/_cli/*", "*/__main__.py", "*/check_proof.py"]
autoapi_options = ["members", "undoc-members", "imported-members", "show-module-summary"]
maximum_signature_line_length = 90

# AutoAPI sees neither `__new__` nor an import under `if`, and warns of the stub's circular imports.
shutil.rmtree(COPY, ignore_errors=True)
shutil.copytree("../python/tictactoe_rs", COPY)
stub, init = COPY / "_core.pyi", COPY / "__init__.py"
stub.write_text(re.sub(r"(?m)^from \..*", "", stub.read_text().replace("__new__", "__init__")))
init.write_text(init.read_text() + "".join(re.findall(r"(?m)^    (from \..*\n)", init.read_text())))


# The types that have no page, as a reader would write them.
PLAIN_TYPES = {
    "Moves": "Iterable[Move]",
    "Pair": "tuple[int, int]",
    "RowCol": "tuple[int, int]",
    "Size": "int | tuple[int, int]",
    "SupportsArray": "numpy.ndarray",
    "_Label": "float | str | None",
    "_Observation": "dict[str, numpy.ndarray]",
    "_Progress": "Callable[[int], object]",
    "_Value": "Literal[1, 0, -1]",
}
# The widget overrides these for ipywidgets, and no user calls them.
OVERRIDES = {"hold_trait_notifications", "notify_change", "set_state"}


def with_plain_types(signature: re.Match[str]) -> str:
    line = re.sub(r"\b(tictactoe_rs[.\w]*\._\w+|collections\.abc)\.", "", signature[0])
    line = re.sub(r"\w+", lambda word: PLAIN_TYPES.get(word[0], word[0]), line)
    if private := re.search(r"\b_[A-Z]\w+", line):
        raise ValueError(f"the reference would show {private[0]}: add it to PLAIN_TYPES")
    return line


def rewrite_signatures(_app: Any, page: str, source: list[str]) -> None:
    if page.startswith(autoapi_root):
        source[0] = re.sub(r"(?m)^ *(\.\. py:|:type:).*", with_plain_types, source[0])


def is_skipped(_app: Any, _kind: str, name: str, *_: Any) -> bool | None:
    """None leaves the choice to AutoAPI."""
    return True if name.rpartition(".")[2] in OVERRIDES else None


def setup(app: Any) -> None:
    app.connect("source-read", rewrite_signatures)
    app.connect("autoapi-skip-member", is_skipped)
