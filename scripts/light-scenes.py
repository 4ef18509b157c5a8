"""Prints the commands that build a scene of the lighting benchmark from the test data's kits.

    light-scenes.py gallery|dungeon|hall|hall-unshadowed DATA | diorama run -o scene.diorama
"""
import json
import sys

scene, data = sys.argv[1:]
count = 0


def do(command, **arguments):
    print(json.dumps({'do': command, **arguments}))


def change(node, fields):
    for field, value in fields.items():
        do('set', nodes=[node], field=field, value=value)


def material(name, **fields):
    do('add-material', name=name)
    for field, value in fields.items():
        do('set', materials=[name], field=f'material.{field}', value=value)


def place(model, position, heading=0, scale=(1, 1, 1), **fields):
    global count
    count += 1
    do('place', model=model, name=f'piece {count}', position=position, rotation=[0, heading, 0], scale=scale)
    change(f'piece {count}', fields)


def lamp(kind, position, rotation=(-90, 0, 0), **fields):
    global count
    count += 1
    do('add-light', type=kind, name=f'lamp {count}', position=position)
    change(f'lamp {count}', {'rotation': rotation, **{f'light.{field}': value for field, value in fields.items()}})


def gallery():
    """Two rooms of blue walls, with warm spots on the pictures, a window to the sun, and things that shine."""
    do('import', path=[f'{data}/prototype-kit/gltf', f'{data}/arena-kit'])
    material('blue', colour='#4a6496', metallic=0, roughness=0.9)
    material('plaster', colour='#e4e0d8', metallic=0, roughness=1)
    material('oak', colour='#a8805a', metallic=0, roughness=0.45)
    material('gold', colour='#f2c46a', metallic=1, roughness=0.3)
    material('chrome', colour='#e8e8e8', metallic=1, roughness=0.08)
    material('frame', colour='#30261e', metallic=0, roughness=0.6)
    for x in (-4, 0, 4):
        for z in (-8, -4, 0, 4):
            place('Primitive_Floor', [x, -1, z], material='oak')
            place('Primitive_Floor', [x, 4, z], material='plaster')
        for z in (-10.1, 6.1):
            place('Primitive_Wall', [x, 0, z], scale=[1, 1, 0.2], material='blue')
        place('Primitive_Doorway' if x == 0 else 'Primitive_Wall', [x, 0, -6], scale=[1, 1, 0.2], material='blue')
    for z in (-8, -4, 0, 4):
        place('Primitive_Window' if z in (-8, 4) else 'Primitive_Wall', [-6.1, 0, z], 90, [1, 1, 0.2], material='blue')
        place('Primitive_Wall', [6.1, 0, z], 90, [1, 1, 0.2], material='blue')

    colours = ['#c8452f', '#e8c85a', '#4f9a6a', '#e9e2d0', '#8a4f9a', '#d98a3a']
    walls = [(-3.7, -5.9, 0), (3.7, -5.9, 0), (0, -10, 0), (-6, -3.5, 90), (-6, 0, 90), (6, -3.5, -90), (6, 0, -90), (6, 3.5, -90),
             (-3, 6, 180), (3, 6, 180)]
    for i, (x, z, heading) in enumerate(walls):
        dx, dz = {0: (0, 1), 90: (1, 0), -90: (-1, 0), 180: (0, -1)}[heading]
        place('cube', [x + 0.03 * dx, 1.1, z + 0.03 * dz], heading, [1.9, 1.4, 0.06], material='frame')
        place('quad', [x + 0.065 * dx, 1.2, z + 0.065 * dz], heading, [1.7, 1.2, 1], tint=colours[i % len(colours)])
        lamp('spot', [x + 1.8 * dx, 3.85, z + 1.8 * dz], [-50, heading, 0], colour='#ffd9a8', intensity=42, range=0, innerAngle=18,
             outerAngle=34)
    for x, z, model, size, look in [(-2.4, -2.2, 'trophy', 1.8, 'gold'), (2.4, -2.2, 'sphere', 0.8, 'chrome'), (0, -8, 'statue', 1.1, 'plaster')]:
        place('cube', [x, 0, z], 0, [0.8, 0.9, 0.8], material='plaster')
        place(model, [x, 0.9, z], 20, [size] * 3, material=look)
        lamp('spot', [x, 3.9, z + 0.9], [-75, 0, 0], colour='#fff0dc', intensity=36, range=0, innerAngle=15, outerAngle=28)
    place('table_medium_long', [0, 0, 0.5], 0, [0.8, 0.45, 0.5], material='frame')
    lamp('spot', [0, 3.9, 0.9], colour='#fff0dc', intensity=40, range=0, innerAngle=25, outerAngle=50)
    place('tree', [-5, 0, -4.9], 0, [1.3] * 3)
    do('add-camera', name='view', position=[2.2, 1.7, 5.2], target=[-1.2, 1.5, -5], fieldOfView=55)


def dungeon():
    """A hall and two side rooms under a closed roof by day, lit by torches alone."""
    do('import', path=[f'{data}/prototype-kit/gltf', f'{data}/arena-kit'])
    material('stone', colour='#9a948a', metallic=0, roughness=0.9)
    material('flame', colour='#000000', metallic=0, emission='#ffb050')
    material('iron', colour='#787470', metallic=1, roughness=0.45)
    cells = {(x, z) for x in (-1, 0, 1) for z in (-2, -1, 0, 1)} | {(0, -3), (0, -4), (1, -4), (-2, -1), (-3, -1), (-3, 0)}
    torches = 0
    for x, z in sorted(cells):
        place('Floor' if (x + z) % 3 else 'Floor_Dirt', [4 * x, -0.5, 4 * z])
        place('Primitive_Floor', [4 * x, 3.95, 4 * z], material='stone')
        for dx, dz, heading in [(0, -1, 0), (-1, 0, 90), (0, 1, 180), (1, 0, -90)]:
            if (x + dx, z + dz) not in cells:
                place('Wall', [4 * x + 2 * dx, -0.05, 4 * z + 2 * dz], heading, [1.02, 1.02, 1], material='stone')
                torches += 1
                if torches % 2:
                    at = (4 * x + 1.45 * dx, 4 * z + 1.45 * dz)
                    place('weapon-spear', [at[0], 1.5, at[1]], heading, [1.1] * 3, material='iron')
                    place('sphere', [at[0], 2.25, at[1]], 0, [0.1, 0.16, 0.1], material='flame')
                    lamp('point', [at[0], 2.6, at[1]], colour='#ffb066', intensity=5, range=14)
    place('Wall_Doorway', [0, -0.05, -10], 0, [1.02, 1.02, 1], material='stone')
    for x in (-2, 2):
        for z in (-6, -2, 2):
            place('Pillar_A', [x, -0.05, z], material='stone')
    place('statue', [0, 0, -4], 0, [2] * 3)
    place('table_medium_Decorated', [4.2, 0, -3], 70)
    place('Pallet_Small_Decorated_A', [-4.3, 0, -7.5], 15)
    place('weapon-rack', [-4.6, 0, 0.5], 90, [3] * 3)
    place('bricks', [1, 0, 0], 30, [1.5] * 3)
    for x, z in [(4.6, -8.4), (3.5, -8.8), (4.7, 0.6)]:
        place('Barrel_A', [x, 0.5, z], 10 * x)
    do('add-camera', name='view', position=[0.7, 1.8, 5], target=[-0.6, 1.4, -6], fieldOfView=60)


def hall(shadows):
    """A roofed hall of pillars and barrels, with 64 lamps in view."""
    do('import', path=[f'{data}/prototype-kit/gltf'])
    for x in range(-14, 15, 4):
        for z in range(-14, 15, 4):
            place('Floor', [x, -0.5, z])
            place('Primitive_Floor', [x, 3.95, z])
            place('Pillar_A', [x + 2, -0.05, z + 2])
            place('Barrel_A', [x + 1, 0.5, z - 0.5])
            lamp('point', [x, 2.6, z], colour='#ffb066', intensity=5, range=8, shadows=shadows)
    do('add-camera', name='view', position=[1, 2, 22], target=[0, 1, 0], fieldOfView=60)


{'gallery': gallery, 'dungeon': dungeon, 'hall': lambda: hall(True), 'hall-unshadowed': lambda: hall(False)}[scene]()
