"""Puts the queries in SCRATCH/cases.json to semble, and prints its hits and times as JSON. Usage: semble_side.py SCRATCH"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy
import semble
from model2vec import StaticModel
from semble.index.dense import load_model
from tokenizers import Tokenizer
from tokenizers.models import WordLevel


def has_model(scratch: Path) -> bool:
    """If the model cannot be had, one that knows no word takes its place. semble is then faster than it really is."""
    try:
        load_model()
        return True
    except OSError:
        tokenizer = Tokenizer(WordLevel({"[UNK]": 0}, unk_token="[UNK]"))
        StaticModel(numpy.ones((1, 256), dtype=numpy.float32), tokenizer).save_pretrained(scratch / "model")
        os.environ["SEMBLE_MODEL_NAME"] = str(scratch / "model")
        load_model()
        return False


def time_command(root: str, query: str) -> float:
    began = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("semble"), "search", query, root], check=True, capture_output=True)
    return (time.perf_counter() - began) * 1e3


def main(scratch: Path) -> None:
    os.environ["SEMBLE_CACHE_LOCATION"] = str(scratch / "cache")
    cases = json.loads((scratch / "cases.json").read_text())
    alpha = None if has_model(scratch) else 0.0
    indexes: dict[str, semble.SembleIndex] = {}
    hits: list[list[str]] = []
    warm: list[float] = []
    cpu = megabytes = 0.0
    for case in cases:
        root = case["root"]
        if root not in indexes:
            began = time.process_time()
            indexes[root] = semble.SembleIndex.from_path(root)
            if not case["whole"]:
                cpu += time.process_time() - began
                paths = {chunk.file_path for chunk in indexes[root].chunks}
                megabytes += sum(Path(root, path).stat().st_size for path in paths) / 1e6
        began = time.perf_counter()
        results = indexes[root].search(case["query"], top_k=10, alpha=alpha)
        if not case["whole"]:
            warm.append((time.perf_counter() - began) * 1e3)
        hits.append([result.chunk.file_path for result in results])
    # The first command builds the cached index.
    commands = [time_command(cases[0]["root"], cases[0]["query"]) for _ in range(4)][1:]
    name = f"semble {semble.__version__}" + ("" if alpha is None else ", without its model")
    times = {"cpu": cpu, "warm": statistics.median(warm), "command": statistics.median(commands)}
    print(json.dumps({"name": name, "has_model": alpha is None, "hits": hits, "megabytes": megabytes, **times}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
