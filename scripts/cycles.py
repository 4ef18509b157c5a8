"""Renders a scene with Cycles as Diorama lights it, and prints the processor seconds that the render took.

    blender -b -P cycles.py -- SCENE.glb LIGHT.json OUT.png SAMPLES SEED

LIGHT.json has the camera, the sun, the sky and the lamps, which LightTimes writes. Materials are rebuilt as glTF's
model, since Principled's diffuse lobe is not Lambert's. The picture is tone mapped with Khronos PBR Neutral.
"""
import json
import math
import sys
import time

import numpy

# Blender 3.4's importer still uses this alias.
numpy.bool = bool
import bpy
from mathutils import Matrix, Quaternion, Vector

model, described, out, samples, seed = sys.argv[sys.argv.index('--') + 1:]
with open(described, encoding='utf-8') as file:
    light = json.load(file)
Z_UP = Matrix.Rotation(math.pi / 2, 4, 'X')

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
scene = bpy.context.scene
for obj in [obj for obj in scene.objects if obj.type in ('LIGHT', 'CAMERA')]:
    bpy.data.objects.remove(obj)


def add(data, position, orientation):
    obj = bpy.data.objects.new(data.name, data)
    obj.matrix_world = Z_UP @ Matrix.Translation(position) @ orientation.to_matrix().to_4x4()
    scene.collection.objects.link(obj)
    return obj


def calculate(tree, operation, *inputs, clamp=False):
    node = tree.nodes.new('ShaderNodeMath')
    node.operation, node.use_clamp = operation, clamp
    for socket, value in zip(node.inputs, inputs):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value
    return node.outputs[0]


def add_lamp(lamp):
    data = bpy.data.lights.new('lamp', 'POINT')
    data.color, data.energy, data.shadow_soft_size, data.use_nodes = lamp['colour'], 4 * math.pi * lamp['candela'], 0, True
    tree = data.node_tree
    ratio = calculate(tree, 'DIVIDE', tree.nodes.new('ShaderNodeLightPath').outputs['Ray Length'], lamp['reach'])
    strength = calculate(tree, 'SUBTRACT', 1, calculate(tree, 'POWER', ratio, 4), clamp=True)
    if 'cone' in lamp:
        inner, outer = map(math.cos, lamp['cone'])
        axes = tree.nodes.new('ShaderNodeSeparateXYZ')
        tree.links.new(tree.nodes.new('ShaderNodeTexCoord').outputs['Normal'], axes.inputs[0])
        cone = calculate(tree, 'MULTIPLY_ADD', axes.outputs['Z'], -1 / (inner - outer), -outer / (inner - outer), clamp=True)
        strength = calculate(tree, 'MULTIPLY', strength, calculate(tree, 'POWER', cone, 2))
    tree.links.new(strength, tree.nodes['Emission'].inputs['Strength'])
    add(data, lamp['position'], Vector(lamp['direction']).to_track_quat('-Z', 'Y'))


def add_sky(sky):
    rows = sky['rows']
    image = bpy.data.images.new('sky', 2 * rows, rows, float_buffer=True)
    pixels = numpy.ones((rows, 2 * rows, 4), numpy.float32)
    pixels[::-1, :, :3] = numpy.reshape(sky['rgb'], (rows, 2 * rows, 3))
    image.pixels.foreach_set(pixels.ravel())
    scene.world = bpy.data.worlds.new('sky')
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    texture = tree.nodes.new('ShaderNodeTexEnvironment')
    texture.image = image
    texture.texture_mapping.rotation[2] = -sky['turn']
    tree.links.new(texture.outputs[0], tree.nodes['Background'].inputs['Color'])


def as_gltf(tree):
    """A dielectric becomes a Lambertian lobe, plus Principled's highlight alone."""
    principled = next(node for node in tree.nodes if node.type == 'BSDF_PRINCIPLED')
    colour = principled.inputs['Base Color']
    if principled.inputs['Metallic'].default_value > 0.5:
        principled.distribution = 'MULTI_GGX'
        return
    diffuse, weighted, both = (tree.nodes.new(f'ShaderNode{kind}') for kind in ('BsdfDiffuse', 'MixShader', 'AddShader'))
    diffuse.inputs['Color'].default_value = colour.default_value
    for link in colour.links:
        tree.links.new(link.from_socket, diffuse.inputs['Color'])
        tree.links.remove(link)
    colour.default_value = (0, 0, 0, 1)
    weighted.inputs[0].default_value = 0.04
    tree.links.new(both.outputs[0], principled.outputs[0].links[0].to_socket)
    for source, target in [(diffuse, weighted.inputs[1]), (weighted, both.inputs[0]), (principled, both.inputs[1])]:
        tree.links.new(source.outputs[0], target)


def tone_map(colour):
    least = colour.min(-1, keepdims=True)
    colour = colour - numpy.where(least < 0.08, least - 6.25 * least * least, 0.04)
    peak = numpy.maximum(colour.max(-1, keepdims=True), 0.76)
    mapped = 1 - 0.24 ** 2 / (peak - 0.52)
    colour = (mapped + (colour * mapped / peak - mapped) / (0.15 * (peak - mapped) + 1)).clip(0, 1)
    return numpy.where(colour < 0.0031308, 12.92 * colour, 1.055 * colour ** (1 / 2.4) - 0.055)


for each in light['lamps']:
    add_lamp(each)
add_sky(light['sky'])
sun = bpy.data.lights.new('sun', 'SUN')
sun.color, sun.energy, sun.angle = light['sunlight'], 1, 0
add(sun, (0, 0, 0), Vector(light['toSun']).to_track_quat('Z', 'Y'))
lens = bpy.data.cameras.new('camera')
lens.sensor_fit, lens.clip_end = 'VERTICAL', 1e4
lens.angle_y = light['fieldOfView']
scene.camera = add(lens, light['eye'], Quaternion(light['orientation']))
for material in bpy.data.materials:
    as_gltf(material.node_tree)
    # Cycles would give half of its shadow rays to faint emissive surfaces, and converge half as fast.
    material.cycles.sample_as_light = False
for obj in scene.objects:
    obj.cycles.shadow_terminator_geometry_offset = 0

scene.render.engine = 'CYCLES'
scene.render.resolution_x, scene.render.resolution_y = light['size']
settings = scene.cycles
settings.samples, settings.seed = int(samples), int(seed)
settings.use_denoising = settings.use_adaptive_sampling = False
settings.max_bounces = settings.diffuse_bounces = settings.glossy_bounces = 32
settings.sample_clamp_indirect = settings.light_sampling_threshold = 0
settings.pixel_filter_type = 'BOX'
start = time.process_time()
bpy.ops.render.render()
print('seconds', time.process_time() - start)

scene.render.image_settings.file_format = 'OPEN_EXR'
bpy.data.images['Render Result'].save_render(f'{out}.exr')
pixels = numpy.array(bpy.data.images.load(f'{out}.exr').pixels).reshape(-1, 4)
pixels[:, :3] = tone_map(pixels[:, :3] * 2 ** light['exposure'])
picture = bpy.data.images.new('picture', *light['size'])
picture.pixels.foreach_set(pixels.astype(numpy.float32).ravel())
picture.filepath_raw, picture.file_format = out, 'PNG'
picture.save()
