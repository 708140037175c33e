"""Runs inside Blender for race-bake.py, and prints how long Cycles takes to bake occlusion.

    blender --background --python cycles_bake.py -- MODEL OUTPUT.png SIZE SAMPLES [HIGH_POLY]

With a high-poly it bakes normals first, and both maps from that.
"""

import sys
import time

import bpy
import numpy


def load(model: str) -> None:
    if model.endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=model)
    else:
        numpy.bool = bool  # the glTF importer of Blender 3.4 predates NumPy 1.24
        bpy.ops.import_scene.gltf(filepath=model)


def bake(output: str, size: int, samples: int, high: str | None) -> None:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.use_adaptive_sampling = False
    scene.world = bpy.data.worlds.new("World")
    scene.world.light_settings.distance = 1e6

    image = bpy.data.images.new("AO", size, size, alpha=True, is_data=True)
    image.generated_color = (0, 0, 0, 0)
    material = bpy.data.materials.new("AO")
    material.use_nodes = True
    target = material.node_tree.nodes.new("ShaderNodeTexImage")
    target.image = image
    material.node_tree.nodes.active = target
    for item in scene.objects:
        item.select_set(item.type == "MESH")
        if item.type == "MESH":
            bpy.context.view_layer.objects.active = item
            item.data.materials.clear()
            item.data.materials.append(material)
            item.data.uv_layers.active_index = len(item.data.uv_layers) - 1

    options: dict[str, object] = {"margin": 0, "use_clear": False}
    if high:
        low = bpy.context.view_layer.objects.active
        load(high)
        low.select_set(True)
        low.visible_diffuse = low.visible_shadow = False
        bpy.context.view_layer.objects.active = low
        options |= {"use_selected_to_active": True, "cage_extrusion": 0.08}

    clock, processor = time.perf_counter(), time.process_time()
    if high:
        scene.cycles.samples = 4
        bpy.ops.object.bake(type="NORMAL", **options)
    scene.cycles.samples = samples
    bpy.ops.object.bake(type="AO", **options)
    print("SECONDS", time.perf_counter() - clock, time.process_time() - processor)
    image.filepath_raw = output
    image.file_format = "PNG"
    image.save()


def main() -> None:
    model, output, size, samples, *high = sys.argv[sys.argv.index("--") + 1:]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    load(model)
    bake(output, int(size), int(samples), high[0] if high else None)


if __name__ == "__main__":
    main()
