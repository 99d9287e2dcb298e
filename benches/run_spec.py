"""Prints how many of the book's fights `ashlib.run_spec` plays in a second, or with COMMAND a process for each."""

import json
import subprocess
import sys
import time

from ashdeck import ashlib

OPS = ["p0", "p0", "p0", "p0", "e"] * 5


def main(games: int, command: str | None) -> None:
    spec, left = ashlib.load_spec(), 0
    began = time.perf_counter()
    for seed in range(games):
        spec["seed"] = 1 + seed % 100
        if command is None:
            left += ashlib.run_spec(spec, OPS)["playerHp"]
        else:
            words = [command, "run", "-", "--ops", ",".join(OPS)]
            left += json.loads(subprocess.check_output(words, input=json.dumps(spec), text=True))["playerHp"]
    print(json.dumps({"rate": games / (time.perf_counter() - began), "mean": left / games}))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
