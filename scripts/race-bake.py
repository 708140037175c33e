#!/usr/bin/env python3
"""Time `patina bake` beside Blender Cycles: occlusion at 1024 texels and 64 samples.

    scripts/race-bake.py PATINA [MODEL | knot | high]

Patina is timed as a whole process, and Cycles for its bake call alone. The
default model is the tower in $PATINA_CORPUS; `knot` makes one of 500,000
triangles. Both bake the model's last UV set. Needs blender, assimp and Pillow.

`high` bakes from a knot of two million triangles onto one of 5,000, at 2048 texels:
all six maps in Patina, and normals (4 samples) and occlusion (64) in Cycles. It
compares processor time, and Cycles takes many minutes.
"""

import math
import os
import resource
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


def write_knot(path: Path, along: int = 1000, around: int = 250, lumps: float = 0.04) -> None:
    """A lumpy trefoil tube that shades itself, with UVs that fill the texture."""
    with path.open("w") as out:
        out.write("s 1\n")
        for i in range(along + 1):
            for j in range(around + 1):
                u, v = math.tau * (i % along) / along, math.tau * (j % around) / around
                tube = 0.45 + lumps * math.sin(90 * u) * math.sin(8 * v)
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


def time_cycles(model: Path, output: Path, size: int = SIZE, *high: Path) -> tuple[float, float]:
    """Seconds of the clock and of the processor."""
    log = run("blender", "--background", "--python-exit-code", 1, "--python", CYCLES_SCRIPT, "--", model, output, size, SAMPLES, *high)
    clock, processor = log.split("SECONDS")[1].split()[:2]
    return float(clock), float(processor)


def rms(ours: Path, theirs: Path) -> float:
    """The difference away from the borders of islands, which shows that both baked the same thing."""
    reference = Image.open(theirs).convert("RGBA")
    interior = reference.getchannel("A").filter(ImageFilter.MinFilter(3))
    difference = ImageChops.difference(Image.open(ours).getchannel(0), reference.getchannel(0))
    return float(ImageStat.Stat(difference, interior).rms[0])


def race_high_poly(patina: str, folder: Path) -> None:
    low, high = folder / "low.obj", folder / "high.obj"
    write_knot(low, 125, 20, lumps=0)
    write_knot(high, 2000, 500)
    run(patina, "bake", low, "--high", high, "--map", "all", "--size", 2048, "-o", folder / "ours.png")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    ours = usage.ru_utime + usage.ru_stime
    print(f"patina bake {ours:.1f} s of processor time and {usage.ru_maxrss >> 10} MB", flush=True)
    _, theirs = time_cycles(low, folder / "theirs.png", 2048, high)
    print(f"Cycles {theirs:.1f} s: {theirs / ours:.1f} times as long")
    print(f"Their occlusion differs by {rms(folder / 'ours_ao.png', folder / 'theirs.png'):.2f}/255 RMS.")


def main() -> None:
    if len(sys.argv) < 2 or len(sys.argv) == 2 and "PATINA_CORPUS" not in os.environ:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if sys.argv[2:] == ["high"]:
            race_high_poly(sys.argv[1], folder)
            return
        model = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(os.environ["PATINA_CORPUS"]) / TOWER
        if model == Path("knot"):
            model = for_blender = folder / "knot.obj"
            write_knot(model)
        else:
            for_blender = folder / "model.glb"
            run("assimp", "export", model, for_blender, "-fglb2")
        ours = time_patina(sys.argv[1], model, folder / "ours.png")
        theirs, _ = time_cycles(for_blender, folder / "theirs.png")
        print(f"patina bake {ours:.2f} s, Cycles {theirs:.2f} s: {theirs / ours:.1f} times as fast")
        print(f"They differ by {rms(folder / 'ours.png', folder / 'theirs.png'):.2f}/255 RMS.")


if __name__ == "__main__":
    main()
