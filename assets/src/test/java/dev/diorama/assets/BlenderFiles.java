package dev.diorama.assets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Files that Blender has exported, made once for all tests. Each {@code NAME.txt} has the triangles
 * that Blender itself shows.
 */
public final class BlenderFiles {
  private static final String SCRIPT =
      """
      import bpy, math, os, sys
      os.chdir(sys.argv[-1])
      scene, ops = bpy.context.scene, bpy.ops
      for each in list(bpy.data.objects): bpy.data.objects.remove(each)

      def image(name, colour):
          made = bpy.data.images.new(name, 8, 8, alpha=True)
          made.pixels = [part for at in range(64) for part in colour(at % 8)]
          made.filepath_raw, made.file_format = os.path.abspath(name + '.png'), 'PNG'
          made.save()
          return bpy.data.images.load(made.filepath_raw)

      def material(name, **inputs):
          made = bpy.data.materials.new(name)
          made.use_nodes = True
          nodes, links = made.node_tree.nodes, made.node_tree.links
          for key, value in inputs.items():
              socket = nodes['Principled BSDF'].inputs[key.replace('_', ' ')]
              if isinstance(value, bpy.types.Image):
                  texture = nodes.new('ShaderNodeTexImage')
                  texture.image = value
                  source = texture.outputs['Alpha' if key == 'Alpha' else 'Color']
                  if key == 'Normal':
                      links.new(source, nodes.new('ShaderNodeNormalMap').inputs['Color'])
                      source = nodes['Normal Map'].outputs[0]
                  links.new(source, socket)
              else:
                  socket.default_value = value
          return made

      def cone(name, parent, *materials, **place):
          ops.mesh.primitive_cone_add(vertices=5, end_fill_type='TRIFAN')
          made = bpy.context.object
          made.name, made.parent = name, parent
          for key, value in place.items(): setattr(made, key, value)
          for each in materials: made.data.materials.append(each)
          for face in made.data.polygons: face.material_index = face.index % len(materials)
          return made

      def describe(name):
          with open(name + '.txt', 'w') as out:
              for each in scene.objects:
                  if each.type != 'MESH': continue
                  posed = each.evaluated_get(bpy.context.evaluated_depsgraph_get())
                  for face in posed.data.polygons:
                      numbers = []
                      for loop in list(face.loop_indices)[::-1 if posed.matrix_world.is_negative else 1]:
                          x, y, z = posed.matrix_world @ posed.data.vertices[posed.data.loops[loop].vertex_index].co
                          u, v = posed.data.uv_layers[0].data[loop].uv
                          numbers += [x, z, -y] + ([u, 1 - v] if each.data.materials[face.material_index].name == 'leaf' else [0, 0])
                      print('triangle', *numbers, file=out)

      def fbx(name, **options):
          ops.export_scene.fbx(filepath=name + '.fbx', add_leaf_bones=False, bake_anim_simplify_factor=0, **{'path_mode': 'ABSOLUTE', **options})

      leaves = image('leaves', lambda x: (0.2, 0.6, 0.2, x // 4))
      leaf = material('leaf', Base_Color=leaves, Alpha=leaves, Normal=image('bumps', lambda x: (0.5, 0.5, 1, 1)),
                      Roughness=image('rough', lambda x: (0.2, 0.2, 0.2, 1)), Metallic=image('metal', lambda x: (0.6, 0.6, 0.6, 1)))
      brass = material('brass', Base_Color=(0.8, 0.5, 0.1, 1), Metallic=1, Roughness=0.3, Emission=(0.25, 0, 0, 1), Alpha=0.5)
      trunk = cone('trunk', None, leaf, brass, location=(1, 2, 3))
      cone('bough é', trunk, brass, location=(0, 0, 2), rotation_euler=(0.3, 0.2, 1), scale=(1, 2, 0.5))
      cone('mirrored', None, leaf, location=(-4, 0, 0), scale=(-1, 1, 1))
      scene.collection.objects.link(bpy.data.objects.new('eye', bpy.data.cameras.new('eye')))
      scene.objects['eye'].rotation_euler = (math.pi / 2, 0, 0)
      bpy.context.view_layer.update()
      describe('props')
      fbx('props')
      fbx('props-z-up', axis_up='Z', axis_forward='Y')
      fbx('props-x-up', axis_up='X', axis_forward='Z')
      fbx('props-metres', apply_scale_options='FBX_SCALE_ALL')
      fbx('props-centimetres', bake_space_transform=True)
      fbx('props-embedded', path_mode='COPY', embed_textures=True)
      ops.wm.obj_export(filepath='props.obj')
      ops.wm.obj_export(filepath='props-pbr.obj', export_pbr_extensions=True)
      ops.export_mesh.stl(filepath='props.stl')
      ops.export_mesh.stl(filepath='props-text.stl', ascii=True)
      ops.export_mesh.ply(filepath='props.ply')

      for each in list(bpy.data.objects): bpy.data.objects.remove(each)
      ops.object.armature_add(location=(1, 0, 0), enter_editmode=True)
      rig = bpy.context.object
      knee = rig.data.edit_bones.new('knee')
      knee.parent, knee.head, knee.tail = rig.data.edit_bones[0], (0, 0, 1), (0, 1, 2)
      ops.object.mode_set()
      body = cone('body', rig, leaf, brass, location=(0, 0, 1))
      body.modifiers.new('skin', 'ARMATURE').object = rig
      body.vertex_groups.new(name='Bone').add([0, 1, 2, 3], 0.75, 'REPLACE')
      body.vertex_groups.new(name='knee').add([2, 3, 4, 6], 0.25, 'REPLACE')
      body.shape_key_add(name='Basis')
      for name, vertex in ('smile', 1), ('frown', 6): body.shape_key_add(name=name, from_mix=False).data[vertex].co.x += 1
      hat = cone('hat', None, brass, location=(0, 3, 0))
      scene.frame_start, scene.frame_end = 0, 24
      for frame in 0, 24:
          bone, smile = rig.pose.bones['knee'], body.data.shape_keys.key_blocks['smile']
          bone.rotation_mode = 'XYZ'
          bone.rotation_euler, hat.location.z, hat.scale.y, smile.value = (frame / 20, 0, frame / 40), frame / 8, 1 + frame / 24, frame / 24
          for owner, path in (bone, 'rotation_euler'), (hat, 'location'), (hat, 'scale'), (smile, 'value'): owner.keyframe_insert(path, frame=frame)
      for frame in 18, 0:
          scene.frame_set(frame)
          describe(f'figure-{frame}')
      whole = dict(bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)
      fbx('figure', **whole)
      fbx('figure-z-up', axis_up='Z', axis_forward='Y', apply_scale_options='FBX_SCALE_ALL', **whole)

      light = bpy.data.images.new('light', 76, 38, alpha=True, float_buffer=True)
      light.pixels = [part for y in range(37, -1, -1) for x in range(76) for part in (x / 19, y / 38, 0.5 + 0.25 * math.sin(x / 4), 1)]
      settings = scene.render.image_settings
      settings.file_format = 'OPEN_EXR'
      for settings.exr_codec in 'NONE', 'RLE', 'ZIP', 'PIZ', 'PXR24', 'DWAA', 'DWAB':
          for settings.color_depth, settings.color_mode in ('16', 'RGBA'), ('32', 'RGB'), ('16', 'BW'):
              light.save_render(f'{settings.exr_codec}-{settings.color_mode}.exr')
      """;

  private static final Path FOLDER = export();

  private BlenderFiles() {}

  public static Path get(String name) {
    return FOLDER.resolve(name);
  }

  private static Path export() {
    try {
      Path folder = Files.createTempDirectory("diorama-blender").toRealPath();
      folder.toFile().deleteOnExit();
      ExternalTool.onPath(
              "blender",
              "--background",
              "--factory-startup",
              "--python-exit-code",
              "1",
              "--python-expr",
              SCRIPT,
              "--")
          .run(folder);
      try (Stream<Path> files = Files.list(folder)) {
        files.forEach(file -> file.toFile().deleteOnExit());
      }
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
