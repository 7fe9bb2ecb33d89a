"""Prints queries for benches/index: a commit's subject, answered by the one or two source files that it changed.

Usage: python3 benches/history_queries.py CHECKOUT FOLDER   (the checkout is named owner+name; FOLDER holds its source)
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

QUERIES = 40
SOURCE = re.compile(r"\.(c|go|java|js|py|rs|ts|tsx)$")
TEST = re.compile(r"(^|[/._])(tests?|spec)[/._]", re.IGNORECASE)
CHORE = re.compile(r"\b(bump|chore|ci|clippy|docs?|format|lint|merge|release|revert|style|typos?)\b", re.IGNORECASE)
# A prefix such as "fix(router):" would give the answer away.
DECORATION = re.compile(r"^\S+: | \(#\d+\)$")


def queries(checkout: Path, folder: str) -> Iterator[dict[str, object]]:
    git = ["git", "-C", str(checkout), "log", "-1000", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s"]
    for commit in subprocess.check_output(git, text=True).split("\0")[1:]:
        subject, *paths = commit.splitlines()
        changed = [path for path in paths if SOURCE.search(path) and not TEST.search(path)]
        query = DECORATION.sub("", subject)
        is_there = all((checkout / path).is_file() and Path(path).is_relative_to(folder) for path in changed)
        if 1 <= len(changed) <= 2 and is_there and len(query.split()) >= 4 and not CHORE.search(subject):
            repo = checkout.name.replace("+", "/")
            yield {"repo": repo, "subdir": folder, "set": "history", "query": query, "relevant": changed}


for row in islice(queries(Path(sys.argv[1]), sys.argv[2]), QUERIES):
    print(json.dumps(row))
