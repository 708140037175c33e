"""Checks that a rigged glTF comes back from Patina as it went in, on a posed frame.

    blender --background --factory-startup --python-exit-code 1 --python round_trip.py -- PATINA [MODEL.glb ...]

With no models it builds one that has a skin, a morph, animated pivots, an instance, vertex colours, LODs and a hull.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy

POSED_FRAME = 4
LAST_FRAME = 10


def animate(holder: Any, name: str, value: Any) -> None:
    holder.keyframe_insert(name, frame=1)
    setattr(holder, name, value)
    holder.keyframe_insert(name, frame=LAST_FRAME)


def add_body() -> None:
    bpy.ops.object.armature_add()
    armature = bpy.context.object
    animate(armature.pose.bones[0], "rotation_quaternion", (0.9, 0.43, 0, 0))
    bpy.ops.mesh.primitive_monkey_add(location=(0, 0, 1))
    body = bpy.context.object
    body.parent = armature
    body.modifiers.new("Skin", "ARMATURE").object = armature
    body.vertex_groups.new(name="Bone").add(range(len(body.data.vertices)), 1, "REPLACE")
    for corner in body.data.uv_layers.new(name="Detail").data:
        corner.uv *= 5  # so that it tiles, and Patina must add a set
    for index, corner in enumerate(body.data.color_attributes.new("Paint", "BYTE_COLOR", "CORNER").data):
        corner.color = (1, 1, index % 2, 1)
    body.shape_key_add(name="Basis")
    ears = body.shape_key_add(name="Ears")
    for point in ears.data:
        point.co.z += abs(point.co.x) / 2
    animate(ears, "value", 1)


def build(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_body()
    bpy.ops.mesh.primitive_cube_add(size=0.5, location=(3, 0, 1))
    lid = bpy.context.object
    lid.scale = (-1, 2, 0.5)
    animate(lid, "rotation_euler", (1, 0, 0))
    twin = bpy.data.objects.new("Twin", lid.data)
    bpy.context.collection.objects.link(twin)
    twin.parent = lid
    twin.location = (0, 1, 0)
    for name, subdivisions in (("Rock_LOD0", 3), ("Rock_LOD1", 2), ("UCX_Rock", 1)):
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=subdivisions, location=(-3, 0, 1))
        bpy.context.object.name = name
    bpy.context.scene.frame_set(1)
    bpy.ops.export_scene.gltf(filepath=str(path))


def posed(path: Path) -> dict[str, Any]:
    """Returns all that must survive, under names that say what each is."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(path))
    bpy.context.scene.frame_set(POSED_FRAME)
    facts: dict[str, Any] = {"actions": sorted(action.name for action in bpy.data.actions)}
    for item in bpy.data.objects:
        facts[f"{item.name}'s parent"] = item.parent and item.parent.name
        facts[f"{item.name}'s pivot"] = [tuple(row) for row in item.matrix_world]
        if item.type != "MESH":
            continue
        mesh = item.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
        facts[f"{item.name}'s corners"] = [tuple(mesh.vertices[loop.vertex_index].co) for loop in mesh.loops]
        for number, uvs in enumerate(mesh.uv_layers):
            facts[f"{item.name}'s UV set {number}"] = [tuple(corner.uv) for corner in uvs.data]
        for number, colours in enumerate(mesh.color_attributes):
            facts[f"{item.name}'s colours {number}"] = [tuple(corner.color) for corner in colours.data]
    return facts


def compare(patina: str, model: Path, scratch: Path) -> bool:
    project = scratch / "model.patina"
    folder = scratch / model.stem
    subprocess.run([patina, "new", model, "-o", project, "--resolution=32", "--force"], check=True, capture_output=True)
    subprocess.run([patina, "export", project, "-o", folder, "--target=gltf"], check=True, capture_output=True)
    before = posed(model)
    after = posed(next(folder.glob("*.glb")))
    changed = [name for name, value in before.items() if after.get(name) != value]
    print(f"{model.name}: {len(before) - len(changed)} of {len(before)} facts are the same.", *changed)
    return not changed


def main() -> None:
    setattr(numpy, "bool", numpy.bool_)  # Debian's Blender 3.4 asks for a name that its NumPy has dropped
    patina, *names = sys.argv[sys.argv.index("--") + 1:]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        models = [Path(name) for name in names]
        if not models:
            models = [scratch / "rig.glb"]
            build(models[0])
        if not all([compare(patina, model, scratch) for model in models]):
            sys.exit(1)


main()
