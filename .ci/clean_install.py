"""Install a wheel, an sdist or a git URL into a new environment, and run the main job there."""

import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

MAIN_JOB = """
from importlib.resources import files
from importlib.util import find_spec
from tictactoe_rs import Board, Engine, tictactoe

assert find_spec("numpy") is None
assert tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]) == "A"
assert Engine(nodes=1000)(Board(15, k=5))
for name in ["py.typed", "_core.pyi", "widget/board.js", "widget/board.css"]:
    assert files("tictactoe_rs").joinpath(name).is_file(), name
"""


def check_contents(wheel: str) -> None:
    assert Path(wheel).stat().st_size < 2_000_000, "the wheel must stay under 2 MB"
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert any(name.endswith("NOTICES.txt") and b"==== numpy" in files[name] for name in files)
    for name, content in files.items():
        for folder in [Path.home(), Path.cwd(), Path(tempfile.gettempdir())]:
            assert bytes(folder / "_")[:-1] not in content, f"{name} names {folder}"


def check(package: str) -> None:
    if package.endswith(".whl"):
        check_contents(package)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", package], check=True)
        subprocess.run([python, "-c", MAIN_JOB], cwd=folder, check=True)
    print(f"{package} installs and runs")


if __name__ == "__main__":
    check(sys.argv[1])
