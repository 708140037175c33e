#!/usr/bin/env python3
"""Time `patina convert` beside nvcompress, as whole processes, and measure what each wrote.

    scripts/race-convert.py PATINA [IMAGE.png]

Both make DXT5 with mips. With no image, a 2048-texel square is pieced together
from the colour and roughness maps in $PATINA_CORPUS/dxt-corpus. Needs Pillow.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

QUARTERS = [
    ("base_avocado", "orm_lantern"),
    ("base_ground037", "orm_helmet_wood"),
    ("base_helmet_metal", "orm_helmet_metal"),
    ("base_helmet_wood", "orm_helmet_wood"),
]


def make_input(corpus: Path, path: Path) -> None:
    whole = Image.new("RGBA", (2048, 2048))
    for i, (colour, packed) in enumerate(QUARTERS):
        quarter = Image.open(corpus / f"{colour}.png").convert("RGBA")
        quarter.putalpha(Image.open(corpus / f"{packed}.png").getchannel("G"))
        whole.paste(quarter, (i % 2 * 1024, i // 2 * 1024))
    whole.save(path)


def seconds(command: list[str], runs: int) -> float:
    times: list[float] = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def psnr(rms: list[float]) -> float:
    mean_square = statistics.fmean(v * v for v in rms)
    return 10 * math.log10(255**2 / mean_square) if mean_square else math.inf


def race(patina: str, source: Path, output: Path) -> None:
    original = Image.open(source).convert("RGBA")
    contenders = [
        ("patina convert", [patina, "convert", str(source), "-o", str(output), "--format", "dxt5"], 9),
        ("nvcompress -bc3 -fast", ["nvcompress", "-bc3", "-fast", str(source), str(output)], 5),
        ("nvcompress -bc3", ["nvcompress", "-bc3", str(source), str(output)], 1),
    ]
    print(f"{'':22} {'seconds':>8} {'x patina':>8} {'RGB dB':>8} {'alpha dB':>8}")
    ours = 0.0
    for name, command, runs in contenders:
        took = seconds(command, runs)
        ours = ours or took
        rms = ImageStat.Stat(ImageChops.difference(original, Image.open(output))).rms
        print(f"{name:22} {took:8.3f} {took / ours:8.1f} {psnr(rms[:3]):8.2f} {psnr(rms[3:]):8.2f}")


def main() -> None:
    if len(sys.argv) < 2 or len(sys.argv) == 2 and "PATINA_CORPUS" not in os.environ:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(scratch, "in.png")
        if len(sys.argv) == 2:
            make_input(Path(os.environ["PATINA_CORPUS"], "dxt-corpus"), source)
        race(sys.argv[1], source, Path(scratch, "out.dds"))


if __name__ == "__main__":
    main()
