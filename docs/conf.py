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
autoapi_file_patterns, autoapi_ignore = ["*.pyi", "*.py"], ["*/_cli/*", "*/__main__.py"]
autoapi_options = ["members", "undoc-members", "imported-members", "show-module-summary"]
maximum_signature_line_length = 90

# AutoAPI sees neither `__new__` nor an import under `if`, and warns of the stub's circular imports.
shutil.rmtree(COPY, ignore_errors=True)
shutil.copytree("../python/tictactoe_rs", COPY)
stub, init = COPY / "_core.pyi", COPY / "__init__.py"
stub.write_text(re.sub(r"(?m)^from \..*", "", stub.read_text().replace("__new__", "__init__")))
init.write_text(init.read_text() + "".join(re.findall(r"(?m)^    (from \..*\n)", init.read_text())))


def setup(app: Any) -> None:
    def shorten_types(_app: Any, page: str, source: list[str]) -> None:
        if page.startswith(autoapi_root):
            source[0] = re.sub(r"\b(tictactoe_rs[.\w]*\._\w+|collections\.abc)\.", "", source[0])

    app.connect("source-read", shorten_types)
