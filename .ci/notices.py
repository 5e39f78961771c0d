"""Write the licence notices of the crates that are compiled into the wheel."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
NOTICES = ROOT / "docs" / "NOTICES.txt"


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--features", "python"]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout.decode()


def text() -> str:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    crates_by_licence = {}
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if (crate["name"], f"v{crate['version']}") in linked:
            files = sorted(Path(crate["manifest_path"]).parent.glob("LICEN[CS]E*"))
            # Where a crate offers a choice, we take the MIT licence.
            licence = next((file for file in files if "MIT" in file.name), files[0])
            # The tables of encoding_rs have a licence of their own.
            for file in [licence, *(file for file in files if "WHATWG" in file.name)]:
                lines = map(str.rstrip, file.read_text(encoding="utf-8").strip().splitlines())
                crates_by_licence.setdefault("\n".join(lines), []).append(crate["name"])
    notices = (
        f"==== {', '.join(names)}\n\n{licence}\n" for licence, names in crates_by_licence.items()
    )
    return "\n".join(
        ["Rust crates in the compiled module. `make notices` writes this file.\n", *notices]
    )


if __name__ == "__main__":
    NOTICES.write_text(text(), encoding="utf-8")
