#!/usr/bin/env python3
"""Time `patina bake` beside Blender Cycles: occlusion at 1024 texels and 64 samples.

    scripts/race-bake.py PATINA [MODEL | knot]

Patina is timed as a whole process, and Cycles for its bake call alone. The
default model is the tower in $PATINA_CORPUS; `knot` makes one of 500,000
triangles. Both bake the model's last UV set. Needs blender, assimp and Pillow.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageStat

TOWER = "files/meshes/0ad-aristeia/art/meshes/structural/egyptian_tower.dae"
CYCLES_SCRIPT = Path(__file__).parent / "blender" / "cycles_bake.py"
SIZE = 1024
SAMPLES = 64


def write_knot(path: Path, along: int = 1000, around: int = 250) -> None:
    """A lumpy trefoil tube that shades itself, with UVs that fill the texture."""
    with path.open("w") as out:
        out.write("s 1\n")
        for i in range(along + 1):
            for j in range(around + 1):
                u, v = math.tau * (i % along) / along, math.tau * (j % around) / around
                tube = 0.45 + 0.04 * math.sin(90 * u) * math.sin(8 * v)
                radius = 2 + math.cos(3 * u) + tube * math.cos(v)
                x = radius * math.cos(2 * u)
                y = math.sin(3 * u) + tube * math.sin(v)
                z = radius * math.sin(2 * u)
                out.write(f"v {x:.6f} {y:.6f} {z:.6f}\nvt {i / along:.6f} {j / around:.6f}\n")
        for i in range(along):
            for j in range(around):
                first = i * (around + 1) + j + 1
                corners = (first, first + 1, first + around + 2, first + around + 1)
                out.write("f " + " ".join(f"{c}/{c}" for c in corners) + "\n")


def run(*command: str | Path | int) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def time_patina(patina: str, model: Path, output: Path) -> float:
    times: list[float] = []
    while len(times) < 3 and sum(times) < 5:
        start = time.perf_counter()
        run(patina, "bake", model, "-o", output, "--size", SIZE, "--samples", SAMPLES)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def time_cycles(model: Path, output: Path) -> float:
    log = run("blender", "--background", "--python-exit-code", 1, "--python", CYCLES_SCRIPT, "--", model, output, SIZE, SAMPLES)
    return float(log.split("SECONDS")[1].split()[0])


def rms(ours: Path, theirs: Path) -> float:
    """The difference away from the borders of islands, which shows that both baked the same thing."""
    reference = Image.open(theirs).convert("RGBA")
    interior = reference.getchannel("A").filter(ImageFilter.MinFilter(3))
    difference = ImageChops.difference(Image.open(ours).getchannel(0), reference.getchannel(0))
    return float(ImageStat.Stat(difference, interior).rms[0])


def main() -> None:
    if len(sys.argv) < 2 or len(sys.argv) == 2 and "PATINA_CORPUS" not in os.environ:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(os.environ["PATINA_CORPUS"]) / TOWER
        if model == Path("knot"):
            model = for_blender = folder / "knot.obj"
            write_knot(model)
        else:
            for_blender = folder / "model.glb"
            run("assimp", "export", model, for_blender, "-fglb2")
        ours = time_patina(sys.argv[1], model, folder / "ours.png")
        theirs = time_cycles(for_blender, folder / "theirs.png")
        print(f"patina bake {ours:.2f} s, Cycles {theirs:.2f} s: {theirs / ours:.1f} times as fast")
        print(f"They differ by {rms(folder / 'ours.png', folder / 'theirs.png'):.2f}/255 RMS.")


if __name__ == "__main__":
    main()
