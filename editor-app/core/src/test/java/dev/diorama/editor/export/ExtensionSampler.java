package dev.diorama.editor.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A glTF file that has every index of every carried extension. In its text an index is written as
 * {@code '@NAME'}, and each entry has a name of its own, so an export can be checked against that
 * text without the code under test.
 */
final class ExtensionSampler {
  /**
   * A tilde stands for the file's name. {@code %1$s} lists the extensions, and {@code %2$s} a PNG.
   */
  private static final String TEXT =
      """
      {'asset':{'version':'2.0','extensions':{'KHR_xmp_json_ld':{'packet':'@~licence'}}},
      'scene':0,
      'scenes':[{'nodes':['@~root'],'extensions':{
        'EXT_lights_image_based':{'light':'@~studio'},'OMI_environment_sky':{'sky':'@~dusk'},
        'KHR_audio_emitter':{'emitters':['@~music']}}}],
      'images':[{'name':'~face','uri':'%2$s','extensions':{'KHR_xmp_json_ld':{'packet':'@~credit'}}}],
      'textures':[{'name':'~map','source':'@~face'}],
      'materials':[{'name':'~plain'},{'name':'~rich','extensions':{'MSFT_lod':{'ids':['@~plain']},
        'MSFT_packing_occlusionRoughnessMetallic':{'occlusionRoughnessMetallicTexture':{'index':'@~map'}}}}],
      'meshes':[
        {'name':'~fine','extensions':{'KHR_xmp':{'packet':'@~note'},
          'EXT_mesh_manifold':{'manifoldPrimitive':{'attributes':{'POSITION':'@~corners'},'indices':'@~sealed'},
            'mergeIndices':'@~merged','mergeValues':'@~merged'}},
          'primitives':[{'attributes':{'POSITION':'@~corners','TEXCOORD_0':'@~uvs'},'material':'@~rich','extensions':{
            'CESIUM_primitive_outline':{'indices':'@~edges'},
            'EXT_mesh_features':{'featureIds':[{'featureCount':1,'propertyTable':'@~table','texture':{'index':'@~map'}}]},
            'EXT_structural_metadata':{'propertyTextures':['@~heat'],'propertyAttributes':['@~wind']}}}]},
        {'name':'~coarse','primitives':[{'attributes':{'POSITION':'@~corners'}}]},
        {'name':'~hull','primitives':[{'attributes':{'POSITION':'@~corners'}}]}],
      'animations':[{'name':'~swing','samplers':[{'input':'@~times','output':'@~places'}],
        'channels':[{'sampler':0,'target':{'node':'@~door','path':'translation'}}],
        'extensions':{'KHR_xmp_json_ld':{'packet':'@~credit'},'MSFT_audio_emitter':{'events':[{'emitter':'@~bang'}]}}}],
      'nodes':[
        {'name':'~root','children':['@~scrap','@~door','@~frame','@~hinge','@~lamp','@~cart']},
        {'name':'~scrap'},
        {'name':'~door','mesh':'@~fine','translation':[1,0,0],'extensions':{'MSFT_lod':{'ids':['@~far']},
          'OMI_physics_body':{'collider':{'shape':'@~convex','physicsMaterial':'@~wood','collisionFilter':'@~solid'}},
          'KHR_physics_rigid_bodies':{'collider':{'geometry':{'node':'@~proxy'},'physicsMaterial':'@~steel'}},
          'MSFT_rigid_bodies':{'collider':{'collider':'@~mesh','physicsMaterial':'@~ice','collisionFilter':'@~all'}}}},
        {'name':'~frame','extensions':{'OMI_physics_body':{'trigger':{'shape':-1,'nodes':['@~door']}},
          'KHR_physics_rigid_bodies':{'trigger':{'geometry':{'shape':'@~ball'},'collisionFilter':'@~players'}},
          'OMI_collider':{'collider':'@~old'},'OMI_physics_gravity':{'shaped':{'shape':'@~convex'}}}},
        {'name':'~hinge','extensions':{
          'OMI_physics_joint':{'nodeA':'@~door','nodeB':'@~frame','constraints':['@~pin']},
          'KHR_physics_rigid_bodies':{'joint':{'connectedNode':'@~door','joint':'@~weld'}},
          'MSFT_rigid_bodies':{'joint':{'connectedNode':'@~door','jointLimits':'@~limits'}}}},
        {'name':'~lamp','extensions':{'EXT_lights_ies':{'light':'@~beam'},'EXT_lights_area':{'light':'@~panel'},
          'KHR_audio_emitter':{'emitter':'@~hum'},'OMI_audio_emitter':{'audioEmitter':'@~buzz'},
          'KHR_xmp_json_ld':{'packet':'@~credit'}}},
        {'name':'~cart','extensions':{'OMI_vehicle_body':{'pilotSeat':'@~frame'},'OMI_vehicle_wheel':{'wheel':'@~tyre'},
          'OMI_vehicle_thruster':{'thruster':'@~jet'},'OMI_vehicle_hover_thruster':{'hoverThruster':'@~fan'},
          'OMI_physics_joint':{'connectedNode':'@~frame','joint':'@~spring'}}},
        {'name':'~far','mesh':'@~coarse','translation':[1,0,0]},
        {'name':'~proxy','mesh':'@~coarse'}],
      'extensions':{
        'KHR_xmp_json_ld':{'packets':[{'name':'~licence'},{'name':'~credit'}]},'KHR_xmp':{'packets':[{'name':'~note'}]},
        'EXT_lights_ies':{'lights':[{'name':'~beam','uri':'~.ies'}]},'EXT_lights_area':{'lights':[{'name':'~panel'}]},
        'EXT_lights_image_based':{'lights':[{'name':'~studio','specularImages':[['@~face','@~face']]}]},
        'OMI_environment_sky':{'skies':[{'name':'~dusk','panorama':{'equirectangular':'@~map'}}]},
        'KHR_audio_emitter':{'audio':[{'name':'~mp3','uri':'data:audio/mpeg;base64,SUQz'},{'name':'~opus','uri':'~.opus'}],
          'sources':[{'name':'~loop','audio':'@~mp3','extensions':{'OMI_audio_opus':{'audio':'@~opus'}}}],
          'emitters':[{'name':'~music','sources':['@~loop']},{'name':'~hum','sources':['@~loop']}]},
        'OMI_audio_emitter':{'audioSources':[{'name':'~noise','uri':'~.opus'}],'audioEmitters':[{'name':'~buzz','source':'@~noise'}]},
        'MSFT_audio_emitter':{'clips':[{'name':'~wav','uri':'data:audio/wav;base64,UklGRg=='}],'emitters':[{'name':'~bang','clips':[{'clip':'@~wav'}]}]},
        'OMI_physics_shape':{'shapes':[{'name':'~convex','type':'convex','convex':{'mesh':'@~hull'}}]},
        'OMI_collider':{'colliders':[{'name':'~old','mesh':'@~hull'}]},
        'OMI_physics_body':{'physicsMaterials':[{'name':'~wood'}],'collisionFilters':[{'name':'~solid'}]},
        'OMI_physics_joint':{'constraints':[{'name':'~pin'}],'physicsJoints':[{'name':'~spring'}]},
        'OMI_vehicle_wheel':{'wheels':[{'name':'~tyre','physicsMaterial':'@~wood'}]},
        'OMI_vehicle_thruster':{'thrusters':[{'name':'~jet'}]},'OMI_vehicle_hover_thruster':{'hoverThrusters':[{'name':'~fan'}]},
        'KHR_implicit_shapes':{'shapes':[{'name':'~ball'}]},
        'KHR_physics_rigid_bodies':{'physicsMaterials':[{'name':'~steel'}],'collisionFilters':[{'name':'~players'}],'physicsJoints':[{'name':'~weld'}]},
        'MSFT_collision_primitives':{'colliders':[{'name':'~mesh','trimesh':{'mesh':'@~hull'}}]},
        'MSFT_rigid_bodies':{'physicsMaterials':[{'name':'~ice'}],'collisionFilters':[{'name':'~all'}],'physicsJointLimits':[{'name':'~limits'}]},
        'EXT_structural_metadata':{'propertyTables':[{'name':'~table','properties':{'height':{'values':'@~heights'}}}],
          'propertyTextures':[{'name':'~heat','properties':{'heat':{'index':'@~map'}}}],'propertyAttributes':[{'name':'~wind'}]}},
      'accessors':[
        {'name':'~corners','componentType':5126,'type':'VEC3','count':3,'min':[0,0,0],'max':[0,0,0]},
        {'name':'~places','componentType':5126,'type':'VEC3','count':3},
        {'name':'~uvs','componentType':5126,'type':'VEC2','count':3},
        {'name':'~times','bufferView':'@~seconds','componentType':5126,'type':'SCALAR','count':3,'min':[0],'max':[2]},
        {'name':'~sealed','componentType':5125,'type':'SCALAR','count':3},
        {'name':'~merged','componentType':5125,'type':'SCALAR','count':1},
        {'name':'~edges','componentType':5125,'type':'SCALAR','count':2}],
      'bufferViews':[{'name':'~seconds','buffer':0,'byteLength':12},{'name':'~heights','buffer':0,'byteLength':8}],
      'buffers':[{'byteLength':12,'uri':'data:application/octet-stream;base64,AAAAAAAAgD8AAABA'}],
      'extensionsUsed':[%1$s]}
      """;

  /** Members that an edit or an export may rightly change. */
  private static final Set<String> UNCHECKED = Set.of("uri", "buffer", "children");

  private final String name;
  private final JsonObject template;

  ExtensionSampler(String name) {
    this.name = name;
    String used =
        Pattern.compile("'(KHR|EXT|OMI|MSFT|CESIUM)_\\w+'")
            .matcher(TEXT)
            .results()
            .map(MatchResult::group)
            .distinct()
            .collect(Collectors.joining(","));
    String png = Sketch.dataUri("image/png", TestModels.png(name.hashCode()));
    template =
        (JsonObject)
            JsonText.parse(
                Blob.of(TEXT.formatted(used, png).replace("~", name + "-").replace('\'', '"')));
  }

  /** An entry of a list, anywhere in a file. */
  private record Named(String list, int index, JsonObject json) {}

  private static void collect(Json value, String path, Map<String, List<Named>> found) {
    if (value instanceof JsonObject object) {
      object.forEach((key, member) -> collect(member, path + "/" + key, found));
    } else if (value instanceof Json.Array(List<Json> items)) {
      for (int i = 0; i < items.size(); i++) {
        if (items.get(i) instanceof JsonObject entry && entry.has("name")) {
          // A copy's name may have a serial number.
          found
              .computeIfAbsent(
                  entry.text("name").replaceFirst("_\\d+$", ""), _ -> new ArrayList<>())
              .add(new Named(path, i, entry));
        }
      }
    }
  }

  private static Map<String, List<Named>> entries(Json file) {
    Map<String, List<Named>> found = new HashMap<>();
    collect(file, "", found);
    return found;
  }

  Path write(Path folder) {
    Map<String, List<Named>> entries = entries(template);
    String text =
        Pattern.compile("\"@([^\"]+)\"")
            .matcher(template.toString())
            .replaceAll(index -> String.valueOf(entries.get(index.group(1)).getFirst().index()));
    TestModels.write(folder.resolve(name + "-.ies"), Blob.of("IESNA of " + name));
    TestModels.write(folder.resolve(name + "-.opus"), Blob.of("OggS of " + name));
    return TestModels.write(folder.resolve(name + ".gltf"), Blob.of(text));
  }

  /**
   * Asserts that the export has each entry, and that each index leads to the entry of the right
   * name.
   *
   * @param absent the entries that must be gone
   */
  void assertIn(JsonCursor export, String... absent) {
    Map<String, List<Named>> found = entries(export.object());
    Set<String> gone = Stream.of(absent).map(each -> name + "-" + each).collect(Collectors.toSet());
    Function<String, Named> exported =
        entry -> {
          assertThat(found).containsKey(entry);
          return found.get(entry).getFirst();
        };
    entries(template)
        .forEach((entry, original) -> {
          if (gone.contains(entry)) {
            assertThat(found).doesNotContainKey(entry);
          } else {
            assertThat(exported.apply(entry).list()).isEqualTo(original.getFirst().list());
            assertSame(
                original.getFirst().json().without("name"),
                JsonCursor.of(entry, exported.apply(entry).json()),
                exported);
          }
        });
  }

  private static void assertSame(
      Json expected, JsonCursor actual, Function<String, Named> exported) {
    switch (expected) {
      case Json.Text(String text) when text.startsWith("@") ->
          assertThat(actual.natural())
              .as("%s", actual)
              .isEqualTo(exported.apply(text.substring(1)).index());
      case JsonObject object ->
          object.forEach((key, member) -> {
            if (!UNCHECKED.contains(key)) {
              assertSame(member, actual.get(key), exported);
            }
          });
      case Json.Array(List<Json> items) -> {
        assertThat(actual.elements()).as("%s", actual).hasSameSizeAs(items);
        for (int i = 0; i < items.size(); i++) {
          assertSame(items.get(i), actual.elements().get(i), exported);
        }
      }
      default -> assertThat(actual.value()).as("%s", actual).isEqualTo(expected);
    }
  }
}
