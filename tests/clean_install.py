"""Install a wheel, an sdist or a git URL into a new environment, and run the main job there."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

MAIN_JOB = """
from importlib.resources import files
from importlib.util import find_spec
from tictactoe_rs import tictactoe

assert find_spec("numpy") is None
assert tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]) == "A"
for name in ["py.typed", "_core.pyi", "widget/board.js", "widget/board.css"]:
    assert files("tictactoe_rs").joinpath(name).is_file(), name
"""


def check(package):
    if package.endswith(".whl"):
        assert Path(package).stat().st_size < 1_500_000, "the wheel must stay under 1.5 MB"
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", package], check=True)
        subprocess.run([python, "-c", MAIN_JOB], cwd=folder, check=True)
    print(f"{package} installs and runs")


if __name__ == "__main__":
    check(sys.argv[1])
