"""Imports an item that Patina exported into /Game/Patina, and builds a master material that decays. It is written for Unreal 5.

Run it from Tools > Execute Python Script. An item's condition is its custom primitive data:
0 wear, 1 grime, 2 dust, 3 dimming (1 minus glow), 4 dead (0 or 1) and 5 seed. All zeros is peak.
"""

import json
from pathlib import Path
from typing import Any

import unreal

Json = dict[str, Any]
# An expression, and the name of one of its outputs.
Output = tuple[Any, str]

FOLDER = Path(__file__).resolve().parent
ITEM = json.loads((FOLDER / "item.json").read_text(encoding="utf-8"))
DESTINATION = "/Game/Patina/" + ITEM["identifier"]
PRIMITIVE_DATA = ("wear", "grime", "dust", "dimming", "dead", "seed")

assets = unreal.EditorAssetLibrary
editing = unreal.MaterialEditingLibrary
tools = unreal.AssetToolsHelpers.get_asset_tools()


def configured(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


def import_file(file: str, name: str, options: Any = None) -> Any:
    task = configured(unreal.AssetImportTask(), filename=str(FOLDER / file), destination_path=DESTINATION, destination_name=name,
                      automated=True, replace_existing=True, options=options)
    tools.import_asset_tasks([task])
    return assets.load_asset(f"{DESTINATION}/{name}")


def import_texture(file: str, sampler: Json) -> Any:
    name = "T_" + "_".join(Path(file).with_suffix("").parts[1:])
    address = unreal.TextureAddress.TA_WRAP if sampler["repeats"] else unreal.TextureAddress.TA_CLAMP
    mips = unreal.TextureMipGenSettings
    compression = unreal.TextureCompressionSettings
    # The importer takes forms for a normal map, and would drop its alpha.
    return configured(
        import_file(file, name), lod_group=unreal.TextureGroup.TEXTUREGROUP_WORLD, flip_green_channel=False,
        compression_settings=compression.TC_VECTOR_DISPLACEMENTMAP if sampler["exact"] else compression.TC_BC7, srgb=sampler["srgb"],
        mip_gen_settings=mips.TMGS_FROM_TEXTURE_GROUP if sampler["mips"] else mips.TMGS_NO_MIPMAPS, address_x=address, address_y=address,
        virtual_texture_streaming=False)


def find_or_create(name: str, kind: Any, factory: Any) -> Any:
    """Keeps an asset from an earlier run, so that levels keep their references."""
    path = f"{DESTINATION}/{name}"
    return assets.load_asset(path) if assets.does_asset_exist(path) else tools.create_asset(name, DESTINATION, kind, factory)


def color_of(values: list[float]) -> Any:
    return unreal.LinearColor(*[*values, 0.0, 0.0][:4])


class Graph:
    """Adds expressions to a material."""

    def __init__(self, material: Any) -> None:
        self.material = material
        self.count = 0

    def add(self, kind: Any, sources: dict[str, Output] = {}, **properties: Any) -> Output:
        self.count += 1
        expression = configured(editing.create_material_expression(self.material, kind, -900, 120 * self.count), **properties)
        for pin, (source, output) in sources.items():
            if not editing.connect_material_expressions(source, output, expression, pin):
                raise RuntimeError(f"{kind.__name__} has no input called {pin}")
        return expression, ""

    def geometry(self) -> dict[str, Output]:
        """Fills the shader's Geometry."""
        source, space = unreal.MaterialVectorCoordTransformSource, unreal.MaterialVectorCoordTransform
        position_space = unreal.MaterialPositionTransformSource
        position = self.add(unreal.MaterialExpressionWorldPosition)
        normal = self.add(unreal.MaterialExpressionVertexNormalWS)
        wired = {
            "position": position, "normal": normal,
            "view": self.add(unreal.MaterialExpressionCameraVectorWS), "side": self.add(unreal.MaterialExpressionTwoSidedSign),
            "local_position": self.add(unreal.MaterialExpressionTransformPosition, {"": position},
                                       transform_source_type=position_space.TRANSFORMPOSSOURCE_WORLD,
                                       transform_type=position_space.TRANSFORMPOSSOURCE_LOCAL),
            "local_normal": self.add(unreal.MaterialExpressionTransform, {"": normal},
                                     transform_source_type=source.TRANSFORMSOURCE_WORLD, transform_type=space.TRANSFORM_LOCAL),
        }
        for name, axis in (("tangent", [1.0, 0.0, 0.0]), ("bitangent", [0.0, 1.0, 0.0])):
            constant = self.add(unreal.MaterialExpressionConstant3Vector, constant=color_of(axis))
            wired[name] = self.add(unreal.MaterialExpressionTransform, {"": constant},
                                   transform_source_type=source.TRANSFORMSOURCE_TANGENT, transform_type=space.TRANSFORM_WORLD)
        for index in range(2):
            uv = self.add(unreal.MaterialExpressionTextureCoordinate, coordinate_index=index)
            zero = self.add(unreal.MaterialExpressionConstant)
            wired[f"uv{index}"] = self.add(unreal.MaterialExpressionAppendVector, {"A": uv, "B": zero})
        for index, name in enumerate(PRIMITIVE_DATA):
            wired[name] = self.add(unreal.MaterialExpressionScalarParameter, parameter_name=name,
                                   use_custom_primitive_data=True, primitive_data_index=index)
        for name in ("is_glass", "is_fire"):
            wired[name] = self.add(unreal.MaterialExpressionScalarParameter, parameter_name=name)
        return {"g." + name: output for name, output in wired.items()}

    def parameters(self, described: Json, textures: dict[str, Any]) -> dict[str, Output]:
        """Adds a parameter for each of a material's uniforms and textures, with its values as the defaults."""
        wired = {}
        for name, values in described["uniforms"].items():
            if len(values) == 1:
                wired[name] = self.add(unreal.MaterialExpressionScalarParameter, parameter_name=name, default_value=values[0])
            else:
                wired[name] = self.add(unreal.MaterialExpressionVectorParameter, parameter_name=name, default_value=color_of(values))
                wired[name + ".w"] = wired[name][0], "A"
        kinds = unreal.MaterialSamplerType
        for name, file in described["textures"].items():
            kind = kinds.SAMPLERTYPE_COLOR if ITEM["pictures"][file]["srgb"] else kinds.SAMPLERTYPE_LINEAR_COLOR
            wired[name] = self.add(unreal.MaterialExpressionTextureObjectParameter, parameter_name=name,
                                   texture=textures[file], sampler_type=kind)
        return wired


def build_master(style: str, node: Json, textures: dict[str, Any]) -> Any:
    material = find_or_create(f"M_{ITEM['identifier']}_{style}", unreal.Material, unreal.MaterialFactoryNew())
    editing.delete_all_material_expressions(material)
    configured(material, tangent_space_normal=False, opacity_mask_clip_value=0.5, blend_mode=unreal.BlendMode.BLEND_MASKED,
               translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING)
    graph = Graph(material)
    wired = graph.geometry() | graph.parameters(next(m for m in ITEM["materials"] if m["style"] == style), textures)
    types = {True: unreal.CustomMaterialOutputType.CMOT_FLOAT3, False: unreal.CustomMaterialOutputType.CMOT_FLOAT1}
    custom, _ = graph.add(
        unreal.MaterialExpressionCustom, {pin["name"]: wired[pin["of"]] for pin in node["inputs"]},
        description="Patina decay", code=(FOLDER / node["file"]).read_text(encoding="utf-8"), output_type=types[True],
        inputs=[configured(unreal.CustomInput(), input_name=pin["name"]) for pin in node["inputs"]],
        additional_outputs=[configured(unreal.CustomOutput(), output_name=pin["name"], output_type=types[pin["vector"]])
                            for pin in node["outputs"]])
    targets = {pin["name"]: "MP_" + pin["name"].removeprefix("out_").upper() for pin in node["outputs"]}
    for output, target in ({"": "MP_BASE_COLOR"} | targets).items():
        if not editing.connect_material_property(custom, output, getattr(unreal.MaterialProperty, target)):
            raise RuntimeError(f"the Custom node has no output called {output}")
    editing.recompile_material(material)
    return material


def build_instance(described: Json, master: Any, textures: dict[str, Any]) -> Any:
    instance = find_or_create("MI_" + described["name"], unreal.MaterialInstanceConstant, unreal.MaterialInstanceConstantFactoryNew())
    editing.set_material_instance_parent(instance, master)
    kinds = {"is_" + kind: [float(described["shader"] == kind)] for kind in ("glass", "fire")}
    for name, values in (described["uniforms"] | kinds).items():
        if len(values) == 1:
            editing.set_material_instance_scalar_parameter_value(instance, name, values[0])
        else:
            editing.set_material_instance_vector_parameter_value(instance, name, color_of(values))
    for name, file in described["textures"].items():
        editing.set_material_instance_texture_parameter_value(instance, name, textures[file])
    modes = unreal.BlendMode
    solid = modes.BLEND_MASKED if described["has_holes"] else modes.BLEND_OPAQUE
    mode = {"glass": modes.BLEND_TRANSLUCENT, "fire": modes.BLEND_ADDITIVE}.get(described["shader"], solid)
    overrides = configured(instance.get_editor_property("base_property_overrides"), override_blend_mode=True, blend_mode=mode,
                           override_two_sided=True, two_sided=not described["one_sided"])
    editing.update_material_instance(configured(instance, base_property_overrides=overrides))
    return instance


def import_model(instances: dict[str, Any]) -> None:
    options = configured(unreal.FbxImportUI(), import_materials=False, import_textures=False, import_as_skeletal=False,
                         automated_import_should_detect_type=False, mesh_type_to_import=unreal.FBXImportType.FBXIT_STATIC_MESH)
    configured(options.get_editor_property("static_mesh_import_data"), combine_meshes=True, generate_lightmap_u_vs=False,
               normal_import_method=unreal.FBXNormalImportMethod.FBXNIM_IMPORT_NORMALS)
    mesh = import_file("model.fbx", "SM_" + ITEM["identifier"], options)
    # UVs are kept in half floats unless this is set, which is too coarse for a tiling material.
    meshes = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    meshes.set_lod_build_settings(mesh, 0, configured(meshes.get_lod_build_settings(mesh, 0), use_full_precision_u_vs=True))
    for index, slot in enumerate(mesh.get_editor_property("static_materials")):
        name = str(slot.get_editor_property("material_slot_name"))
        if name in instances:
            mesh.set_material(index, instances[name])


def main() -> None:
    textures = {file: import_texture(file, sampler) for file, sampler in ITEM["pictures"].items()}
    masters = {style: build_master(style, node, textures) for style, node in ITEM["nodes"].items()}
    import_model({m["name"]: build_instance(m, masters[m["style"]], textures) for m in ITEM["materials"]})
    assets.save_directory(DESTINATION)
    for state, c in ITEM["conditions"].items():
        unreal.log(f"Patina: the custom primitive data for {state} is {c['wear'], c['grime'], c['dust'], 1 - c['glow'], int(c['dead'])}")


main()
