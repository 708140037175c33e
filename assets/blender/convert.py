"""Run by Blender: writes what a file shows as model.glb, and what glTF cannot say as report.json."""

import importlib.util
import json
import sys
from collections.abc import Iterator
from typing import Any

import bpy

PROCEDURAL_NODES = {
    "TEX_BRICK", "TEX_CHECKER", "TEX_GRADIENT", "TEX_MAGIC", "TEX_MUSGRAVE", "TEX_NOISE", "TEX_VORONOI", "TEX_WAVE",
}  # fmt: skip

Report = dict[str, list[str]]


def can_read(path: str) -> bool:
    if path.lower().endswith(".blend"):
        return True
    if path.lower().endswith(".abc"):
        return bool(bpy.app.build_options.alembic)
    # USD's own Python module comes with Blender from 3.5.
    return bool(bpy.app.build_options.usd and importlib.util.find_spec("pxr"))


def load(path: str, report: Report) -> None:
    if path.lower().endswith(".blend"):
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
        return
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.lower().endswith(".abc"):
        bpy.ops.wm.alembic_import(filepath=path, as_background_job=False)
    else:
        load_usd(path, report)


def load_usd(path: str, report: Report) -> None:
    """Asks USD itself for what Blender's importer passes over in silence."""
    from pxr import Tf, Usd, UsdGeom, UsdUtils

    try:
        stage = Usd.Stage.Open(path)
    except Tf.ErrorException as failure:
        report["refusal"] = [error.commentary for error in failure.args]
        return
    layers, _, unresolved = UsdUtils.ComputeAllDependencies(path)
    files = [layer.realPath for layer in layers] + [name for name in unresolved if ".usd" in name.lower()]
    # A name such as "car.usdz[wheel.usda]" lies inside another file.
    report["files"] += [name for name in files if not name.endswith("]")]
    report["unshaded"] = sorted(set(materials_without_preview(stage)))

    # From 4.4 the importer applies the file's unit itself.
    has_units = "apply_unit_conversion_scale" in bpy.ops.wm.usd_import.get_rna_type().properties.keys()
    scale = 1 if has_units else UsdGeom.GetStageMetersPerUnit(stage)
    bpy.ops.wm.usd_import(filepath=path, import_usd_preview=True, scale=scale)


def materials_without_preview(stage: Any) -> Iterator[str]:
    """Yields the names of bound materials that have no UsdPreviewSurface, the one kind that Blender reads."""
    from pxr import Usd, UsdShade

    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        binding = UsdShade.MaterialBindingAPI(prim).GetDirectBindingRel()
        for target in binding.GetTargets() if binding else []:
            material = UsdShade.Material.Get(stage, target)
            surface = material.ComputeSurfaceSource()[0] if material else None
            if not surface or surface.GetShaderId() != "UsdPreviewSurface":
                yield target.name


def nodes_in_use(tree: Any) -> Iterator[Any]:
    """Yields the nodes that feed another, those inside groups too."""
    for node in tree.nodes if tree else []:
        if any(output.is_linked for output in node.outputs):
            yield node
            if node.type == "GROUP":
                yield from nodes_in_use(node.node_tree)


def files_of(image: Any) -> list[str]:
    """Lists a picture's file, or one for each of its UDIM tiles."""
    path = bpy.path.abspath(image.filepath, library=image.library)
    if image.source != "TILED":
        return [path]
    tiles = [(tile.number, *divmod(tile.number - 1001, 10)) for tile in image.tiles]
    return [path.replace("<UDIM>", str(number)).replace("<UVTILE>", f"u{u + 1}_v{v + 1}") for number, v, u in tiles]


def describe_materials(report: Report) -> None:
    for material in bpy.data.materials:
        for node in nodes_in_use(material.node_tree):
            if node.type in ("VERTEX_COLOR", "ATTRIBUTE"):
                report["tinted"].append(material.name)
            elif node.type in PROCEDURAL_NODES:
                report["procedural"].append(material.name)
            elif node.type == "TEX_IMAGE" and node.image and node.image.filepath and not node.image.packed_file:
                report["files"] += files_of(node.image)
    report["files"] += [bpy.path.abspath(library.filepath) for library in bpy.data.libraries]


def keep_first_tiles() -> list[str]:
    """Cuts each UDIM picture down to its first tile where the exporter would fail on it. Returns their names."""
    if bpy.app.version >= (4, 2):
        return []
    tiled = [image for image in bpy.data.images if image.source == "TILED" and image.users]
    for image in tiled:
        first = files_of(image)[0]
        image.source = "FILE"
        image.filepath = first
    return [image.name for image in tiled]


def export() -> None:
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    wanted = {
        "export_format": "GLB",
        "export_yup": True,
        "export_apply": True,
        "export_current_frame": True,
        "export_gn_mesh": True,
        "use_visible": True,
        "use_active_scene": True,
    }
    # The exporter's options differ from one version to the next.
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=sys.argv[-1], **{key: value for key, value in wanted.items() if key in known})


def convert(path: str) -> Report:
    report: Report = {"tinted": [], "procedural": [], "files": []}
    load(path, report)
    if "refusal" not in report:
        describe_materials(report)
        report["untiled"] = keep_first_tiles()
        export()
    return report


def main() -> None:
    path = sys.argv[-2]
    report: object = {"unsupported": True}
    if can_read(path):
        report = convert(path)
    with open("report.json", "w", encoding="utf-8") as file:
        json.dump(report, file)


main()
