"""Writes a scene of another kit or shape than the city's, with the same two cameras.

bench-scene.py boxes|chain|statues|scan|rocks|crowd|clip|skins|bodies NODES OUT.glb

./bench runs it with the test data's tools on the module path.
"""
import math
import random
import struct
import sys
from array import array
from pathlib import Path

import gltfkit
from gltfkit import Builder, Gltf, png

kind, nodes, output = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
out, rng = Builder(), random.Random(1)
COLOURS = 16
palette = out.texture(png(COLOURS, 1, b"".join(rng.randbytes(3) + b"\xff" for _ in range(COLOURS))), "palette")
paint = out.add("materials", {"pbrMetallicRoughness": {"baseColorTexture": {"index": palette}, "metallicFactor": 0}})


def ball(around, down, radius):
    """Corners and triangles of a closed surface, whose radius goes by two angles."""
    corners = []
    for row in range(down + 1):
        for column in range(around):
            turn, tilt = 2 * math.pi * column / around, math.pi * row / down
            r = radius(turn, tilt)
            corners.append((r * math.sin(tilt) * math.cos(turn), 0.4 + r * math.cos(tilt), r * math.sin(tilt) * math.sin(turn)))
    quads = [(i, i - i % around + (i + 1) % around) for i in range(around * down)]
    return corners, [face for a, b in quads for face in ((a, b, b + around), (a, b + around, a + around))]


def box():
    corners = [(x, y, z) for x in (-0.4, 0.4) for y in (0, 0.8) for z in (-0.4, 0.4)]
    sides = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    return corners, [face for a, b, c, d in sides for face in ((a, b, c), (a, c, d))]


def mesh(corners, faces, uvs, normals=None):
    attributes = {"POSITION": corners, "TEXCOORD_0": uvs} | ({"NORMAL": normals} if normals else {})
    primitive = {"attributes": {name: out.accessor(rows) for name, rows in attributes.items()}, "material": paint}
    return out.add("meshes", {"primitives": [primitive | {"indices": out.indices([i for face in faces for i in face])}]})


def faceted(corners, faces):
    """With no normals it is flat-shaded. Each pair of faces takes one colour of the palette."""
    colours = [(rng.randrange(COLOURS) + 0.5) / COLOURS for _ in faces]
    own = [corners[i] for face in faces for i in face]
    return mesh(own, [range(len(own))], [(colours[i // 6], 0.5) for i in range(len(own))])


def statue():
    corners, faces = ball(250, 200, lambda turn, tilt: 0.36 + 0.04 * math.sin(9 * turn) * math.sin(12 * tilt))
    normals = [tuple(value / math.hypot(x, y - 0.4, z) for value in (x, y - 0.4, z)) for x, y, z in corners]
    return mesh(corners, faces, [(y, 0.5) for _, y, _ in corners], normals)


def scan():
    """One smooth mesh of 10,000,000 triangles with a rough surface, too large for lists of tuples."""
    around, down = 2500, 2000
    positions, normals, uvs, indices = array("f"), array("f"), array("f"), array("I")
    for row in range(down + 1):
        for column in range(around + 1):
            turn, tilt = 2 * math.pi * (column % around) / around, math.pi * (row + 1) / (down + 2)
            r = 0.36 + 0.04 * math.sin(9 * turn) * math.sin(12 * tilt) + 0.001 * math.sin(211 * turn + 157 * tilt) * math.sin(tilt)
            x, y, z = math.sin(tilt) * math.cos(turn), math.cos(tilt), math.sin(tilt) * math.sin(turn)
            positions.extend((r * x, 0.4 + r * y, r * z))
            normals.extend((x, y, z))
            uvs.extend((column / around, row / down))
            if row and column:
                i = row * (around + 1) + column
                indices.extend((i - around - 2, i - around - 1, i, i - around - 2, i, i - 1))

    def add(values, kind, width, **more):
        return out.add("accessors", {"bufferView": out.view(values.tobytes()), "componentType": 5125 if width == 1 else 5126,
                                     "count": len(values) // width, "type": kind, **more})

    bounds = {name: [pick(positions[axis::3]) for axis in range(3)] for name, pick in (("min", min), ("max", max))}
    attributes = {"POSITION": add(positions, "VEC3", 3, **bounds), "NORMAL": add(normals, "VEC3", 3), "TEXCOORD_0": add(uvs, "VEC2", 2)}
    return out.add("meshes", {"primitives": [{"attributes": attributes, "indices": add(indices, "SCALAR", 1), "material": paint}]})


def rock():
    bumps = [rng.uniform(0, 6) for _ in range(2)]
    return faceted(*ball(10, 8, lambda turn, tilt: 0.33 + 0.07 * math.sin(3 * turn + bumps[0]) * math.sin(tilt) * math.cos(4 * tilt + bumps[1])))


def bind_to_one_joint(mesh):
    attributes = out.json["meshes"][mesh]["primitives"][0]["attributes"]
    count = out.json["accessors"][attributes["POSITION"]]["count"]
    attributes.update(JOINTS_0=out.accessor([(0, 0, 0, 0)] * count, 5123), WEIGHTS_0=out.accessor([(1, 0, 0, 0)] * count))


def add_clip():
    """One clip turns every node, each by a sampler of its own."""
    keys = {"input": out.accessor([(0,), (1,)], target=None), "output": out.accessor([(0, 0, 0, 1), (0, 1, 0, 0)], target=None)}
    channels = [{"sampler": i, "target": {"node": i, "path": "rotation"}} for i in range(nodes)]
    out.add("animations", {"channels": channels, "samplers": [keys] * nodes})


def add_bodies():
    """Each node has a shape of its own, and a joint to the next."""
    out.json["extensionsUsed"] = ["OMI_physics_body", "OMI_physics_joint", "OMI_physics_shape"]
    out.json["extensions"] = {"OMI_physics_shape": {"shapes": [{"type": "box"}] * nodes}, "OMI_physics_joint": {"physicsJoints": [{}]}}
    for i, node in enumerate(out.json["nodes"]):
        node["extensions"] = {"OMI_physics_body": {"collider": {"shape": i}}, "OMI_physics_joint": {"joint": 0, "connectedNode": (i + 1) % nodes}}


def add_crowd():
    """The arena kit's soldier at every node, each walking at a pace of its own, and so in a pose of its own."""
    model = Gltf(Path(gltfkit.__file__).parents[1] / "data/arena-kit/character-soldier.glb")
    source = model.json
    colour = {"baseColorTexture": {"index": out.texture(model.image(0), "soldier")}, "metallicFactor": 0}
    material = out.add("materials", {"pbrMetallicRoughness": colour})
    first_mesh = len(out.json["meshes"])
    for (primitive,) in (mesh["primitives"] for mesh in source["meshes"]):
        attributes = {name: out.accessor(model.accessor(index), 5123 if name == "JOINTS_0" else 5126) for name, index in primitive["attributes"].items()}
        indices = out.indices([i for (i,) in model.accessor(primitive["indices"])])
        out.add("meshes", {"primitives": [{"attributes": attributes, "indices": indices, "material": material}]})
    matrices = model.accessor(source["skins"][0]["inverseBindMatrices"])
    view = out.view(b"".join(struct.pack("<16f", *matrix) for matrix in matrices))
    binds = out.add("accessors", {"bufferView": view, "componentType": 5126, "count": len(matrices), "type": "MAT4"})
    walk = next(clip for clip in source["animations"] if clip["name"] == "walk")
    outputs = [out.accessor(model.accessor(sampler["output"]) * 4, target=None) for sampler in walk["samplers"]]
    counts = [source["accessors"][sampler["input"]]["count"] * 4 for sampler in walk["samplers"]]
    channels, samplers = [], []
    for node in out.json["nodes"][:nodes]:
        first = len(out.json["nodes"])
        del node["mesh"]
        node["children"] = [first]
        skin = out.add("skins", {"inverseBindMatrices": binds, "joints": [first + joint for joint in source["skins"][0]["joints"]]})
        for part in source["nodes"]:
            own = {"children": [first + child for child in part["children"]]} if "children" in part else {}
            out.add("nodes", part | own | ({"mesh": first_mesh + part["mesh"], "skin": skin} if "mesh" in part else {}))
        pace = rng.uniform(0.5, 1)
        times = {count: out.accessor([(3 * (i / (count - 1)) ** pace,) for i in range(count)], target=None) for count in set(counts)}
        for channel in walk["channels"]:
            channels.append({"sampler": len(samplers), "target": channel["target"] | {"node": first + channel["target"]["node"]}})
            samplers.append({"input": times[counts[channel["sampler"]]], "output": outputs[channel["sampler"]]})
    out.add("animations", {"channels": channels, "samplers": samplers})


meshes = [statue()] if kind == "statues" else [scan()] if kind == "scan" else [rock() for _ in range(3000)] if kind == "rocks" else [faceted(*box())]
is_chain = kind in ("chain", "skins")
side = math.ceil(math.sqrt(nodes))
last = (0, 0)
for i in range(nodes):
    x, z = i % side - side // 2, i // side - side // 2
    node = {"name": f"{kind}.{i}", "mesh": meshes[i % len(meshes)], "translation": [x - last[0], 0, z - last[1]]}
    if is_chain and i + 1 < nodes:
        node["children"], last = [i + 1], (x, z)
    out.add("nodes", node)

if kind == "clip":
    add_clip()
elif kind == "crowd":
    add_crowd()
elif kind == "bodies":
    add_bodies()
elif kind == "skins":
    bind_to_one_joint(meshes[0])
    for i, node in enumerate(out.json["nodes"]):
        node["skin"] = out.add("skins", {"joints": [i]})

roots = [0] if is_chain else list(range(nodes))
for name, eye, dip in (("overview", [0, 0.6 * side, 0.85 * side], 0.7), ("street", [0.5, 2.2, 0.45 * side], 0.12)):
    lens = out.add("cameras", {"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1, "zfar": 4 * side}})
    roots.append(out.add("nodes", {"name": name, "camera": lens, "translation": eye, "rotation": [-math.sin(dip / 2), 0, 0, math.cos(dip / 2)]}))
out.scene(roots)
out.write(output)
