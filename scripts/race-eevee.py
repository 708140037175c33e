#!/usr/bin/env python3
"""Times one 1280x720 frame of the monobloc chair against one sample of Blender's Eevee.

    PATINA_CORPUS=DIR scripts/race-eevee.py [TEST_BINARY]

Both draw with shadows, from the same camera and under the same sun. Patina's frame
also has a ground, a sky, bloom and the copy to memory, which Eevee's sample lacks.
TEST_BINARY is a prebuilt `go test -c ./viewport`. Eevee needs xvfb-run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

CHAIR = "files/meshes/gltf/plastic_monobloc_chair_01/plastic_monobloc_chair_01_1k.gltf"
EEVEE_SCRIPT = Path(__file__).resolve().parent / "blender" / "eevee_sample.py"


def numbers(pattern: str, text: str) -> list[str]:
    found = re.search(pattern, text)
    if not found:
        sys.exit(f"no {pattern!r} in:\n{text}")
    return re.findall(r"-?[\d.]+(?:e-?\d+)?", found[1])


def run(*command: str) -> str:
    # Debian's Blender takes the first Python on the path, and needs the system's.
    env = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]} if "blender" in command else None
    return subprocess.run(command, check=True, capture_output=True, text=True, env=env, cwd=Path(__file__).parent.parent).stdout


def race(binary: list[str]) -> None:
    ours = run(*(binary or ["go", "test", "./viewport"]), "-test.run=^$", "-test.bench=Chair", "-test.benchtime=30x")
    chair = str(Path(os.environ["PATINA_CORPUS"], CHAIR))
    view = numbers(r"camera (.*)", ours)
    theirs = run("xvfb-run", "-a", "blender", "-b", "--factory-startup", "-P", str(EEVEE_SCRIPT), "--", chair, *view)
    sample = float(numbers(r"sample (.*)", theirs)[0])
    for state in ("peak", "dead"):
        frame = float(numbers(rf"Chair/{state}.*?([\d.]+) ns/op", ours)[0]) / 1e6
        print(f"{state}: Patina {frame:.1f} ms a frame, Eevee {sample:.1f} ms a sample: {frame / sample:.2f} of its time")


if __name__ == "__main__":
    race(sys.argv[1:])
