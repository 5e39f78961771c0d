"""Print our speed beside each peer's: `python benches/run.py [topic ...]`."""

import importlib
import os
import platform
import sys

TOPICS = [
    "judging",
    "listing",
    "solving",
    "proving",
    "proofs",
    "playing",
    "ladder",
    "reviews",
    "batches",
    "learning",
    "threads",
]

if __name__ == "__main__":
    chosen = sys.argv[1:] or TOPICS
    if unknown := set(chosen) - set(TOPICS):
        sys.exit(f"no benchmark is called {unknown.pop()!r}; choose from {', '.join(TOPICS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for topic in chosen:
        print(f"\n{topic}")
        importlib.import_module(topic).main()
