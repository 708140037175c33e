#!/usr/bin/env python3
"""Times one 1280x720 frame of the monobloc chair against one sample of Blender's Eevee.

    PATINA_CORPUS=DIR scripts/race-eevee.py [TEST_BINARY]

Both draw with shadows, from the same camera and under the same sun. Patina's frame
also has a ground, a sky, bloom and the copy to memory, which Eevee's sample lacks.
TEST_BINARY is a prebuilt `go test -c ./viewport`. Eevee needs xvfb-run.
"""

from __future__ import annotations

import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

CHAIR = "files/meshes/gltf/plastic_monobloc_chair_01/plastic_monobloc_chair_01_1k.gltf"
FEW, MANY = 2, 18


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
    frame = float(numbers(r"([\d.]+) ns/op", ours)[0]) / 1e6
    theirs = run("xvfb-run", "-a", "blender", "-b", "--factory-startup", "-P", os.path.abspath(__file__), "--", *numbers(r"camera (.*)", ours))
    sample = float(numbers(r"sample (.*)", theirs)[0])
    print(f"Patina {frame:.1f} ms a frame, Eevee {sample:.1f} ms a sample: {frame / sample:.2f} of its time")


def time_eevee(view: list[float]) -> None:
    """Runs inside Blender. A difference of two renders leaves out all that Eevee does only once."""
    import bpy
    import numpy
    from mathutils import Vector

    def z_up(v: list[float]) -> Vector:
        return Vector((v[0], -v[2], v[1]))

    numpy.bool = bool  # the glTF importer of Blender 3.4 still uses this name
    eye, target, field, sun = z_up(view[0:3]), z_up(view[3:6]), view[6], z_up(view[7:10])
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    bpy.ops.import_scene.gltf(filepath=str(Path(os.environ["PATINA_CORPUS"], CHAIR)))
    camera, light, scene = bpy.data.objects["Camera"], bpy.data.objects["Light"], bpy.context.scene
    camera.location, camera.rotation_euler = eye, (eye - target).to_track_quat("Z", "Y").to_euler()
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", math.radians(field)
    light.data.type, light.data.energy, light.rotation_euler = "SUN", 3, sun.to_track_quat("Z", "Y").to_euler()
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "BLENDER_EEVEE", 1280, 720

    def seconds(samples: int) -> float:
        scene.eevee.taa_render_samples = samples
        started = time.perf_counter()
        bpy.ops.render.render()
        return time.perf_counter() - started

    seconds(FEW)  # compiles the shaders
    print("sample", 1000 * (seconds(MANY) - seconds(FEW)) / (MANY - FEW))


if __name__ == "__main__":
    if "--" in sys.argv:
        time_eevee([float(word) for word in sys.argv[sys.argv.index("--") + 1 :]])
    else:
        race(sys.argv[1:])
