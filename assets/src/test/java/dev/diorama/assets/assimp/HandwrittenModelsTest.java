package dev.diorama.assets.assimp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.BlenderFiles;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Mutations;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelCheck;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Maya, 3ds Max and SketchUp write, and Blender here cannot. */
class HandwrittenModelsTest {
  /**
   * In centimetres: a door that is tilted by a pre-rotation and turns about a hinge at x = 100,
   * with a knob on it. Its mesh alone is moved by 50 along Z.
   */
  static final String DOOR =
      """
      ; FBX 7.4.0 project file
      FBXHeaderExtension: { FBXVersion: 7400 }
      GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "Number", "",1 } }
      Objects: {
        Geometry: 1, "Geometry::", "Mesh" {
          Vertices: *9 { a: 0,0,0,100,0,0,0,200,0 }
          PolygonVertexIndex: *3 { a: 0,1,-3 }
        }
        Model: 2, "Model::door", "Mesh" { Version: 232
          Properties70: {
            P: "RotationPivot", "Vector3D", "Vector", "",100,0,0
            P: "PreRotation", "Vector3D", "Vector", "",10,0,0
            P: "GeometricTranslation", "Vector3D", "Vector", "",0,0,50
            P: "Lcl Translation", "Lcl Translation", "", "A",0,300,0
          }
        }
        Model: 3, "Model::knob", "Mesh" { Version: 232
          Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",20,0,0 }
        }
        AnimationStack: 4, "AnimStack::open", "" { Version: 1 }
        AnimationLayer: 5, "AnimLayer::", "" { Version: 1 }
        AnimationCurveNode: 6, "AnimCurveNode::R", "" { Version: 1 }
        AnimationCurve: 7, "AnimCurve::", "" {
          KeyTime: *2 { a: 0,46186158000 }
          KeyValueFloat: *2 { a: 0,90 }
        }
      }
      Connections: {
        C: "OO",2,0
        C: "OO",3,2
        C: "OO",1,2
        C: "OO",1,3
        C: "OO",5,4
        C: "OO",6,5
        C: "OP",6,2, "Lcl Rotation"
        C: "OP",7,6, "d|Y"
      }
      """;

  /**
   * In inches with Z up: a triangle that a bone lifts by 100 in a second. Both nodes of the
   * skeleton have one name.
   */
  static final String FLAG =
      """
      <?xml version="1.0"?>
      <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
      <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color>1 0.5 0 1</color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m" name="cloth"><instance_effect url="#e"/></material></library_materials>
      <library_geometries><geometry id="g"><mesh>%s
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
      <library_controllers><controller id="c"><skin source="#g">%s%s%s
        <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
      </skin></controller></library_controllers>
      <library_animations><animation>%s%s
        <sampler id="k"><input semantic="INPUT" source="#i"/><input semantic="OUTPUT" source="#o"/></sampler><channel source="#k" target="tip/move.Z"/></animation></library_animations>
      <library_visual_scenes><visual_scene id="scene">
        <node id="foot" name="bone" type="JOINT"><node id="tip" sid="tip" name="bone" type="JOINT"><translate sid="move">0 0 0</translate></node></node>
        <node id="flag"><instance_controller url="#c"><skeleton>#foot</skeleton><bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_controller></node>
      </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>
      """
          .formatted(
              source("p", "float", "0 0 0 100 0 0 0 100 0", "X", "Y", "Z"),
              source("j", "Name", "tip", "JOINT"),
              source("b", "float4x4", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", "TRANSFORM"),
              source("w", "float", "1", "WEIGHT"),
              source("i", "float", "0 1", "TIME"),
              source("o", "float", "0 100", "Z"));

  @TempDir Path folder;

  private static String source(String id, String type, String values, String... parameters) {
    int count = values.split(" ", -1).length;
    int stride = type.equals("float4x4") ? 16 : parameters.length;
    return "<source id='%1$s'><%2$s_array id='%1$s-a' count='%3$d'>%4$s</%2$s_array><technique_common><accessor source='#%1$s-a' count='%5$d' stride='%6$d'>%7$s</accessor></technique_common></source>"
        .formatted(
            id,
            type.replace("4x4", ""),
            count,
            values,
            count / stride,
            stride,
            Stream.of(parameters)
                .map(name -> "<param name='%s' type='%s'/>".formatted(name, type))
                .collect(Collectors.joining()));
  }

  private GltfFile read(String name, Blob content) {
    return ModelReader.read(
        TestModels.write(folder.resolve(name), content), ReadAccess.STRICT, Progress.NONE);
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 0.4f, 1})
  void aNodeWithAPivotStaysOneNodeAndTurnsAboutIt(float time) {
    Model model = read("door.fbx", Blob.of(DOOR)).model();
    assertThat(IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::name))
        .containsExactly("door", "knob");
    Matrix4x3d door =
        new Matrix4x3d()
            .translate(1, 3, 0)
            .rotateX(Math.toRadians(10))
            .rotateY(time * Math.PI / 2)
            .translate(-1, 0, 0);
    List<double[]> expected =
        Stream.of(new Vector3d(0, 0, 0.5), new Vector3d(0.2, 0, 0))
            .map(shift ->
                Stream.of(new Vector3d(), new Vector3d(1, 0, 0), new Vector3d(0, 2, 0))
                    .map(corner -> door.transformPosition(corner.add(shift)))
                    .flatMapToDouble(p -> DoubleStream.of(p.x, p.y, p.z, 0, 0))
                    .toArray())
            .toList();
    Posing.at(model, time).assertSameAs(new Triangles(expected), 2e-3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GeometricTranslation | 5,0,0  | 0,0,1
          GeometricScaling     | -1,1,1 | 0,0,0
          """)
  void aGeometricTransformLeavesGivenAndRepairedNormalsFacingForwards(
      String property, String value, String firstNormal) {
    String inMetres =
        """
        ; FBX 7.4.0 project file
        FBXHeaderExtension: { FBXVersion: 7400 }
        GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "Number", "",100 } }
        Objects: {
          Geometry: 1, "Geometry::", "Mesh" {
            Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
            PolygonVertexIndex: *3 { a: 0,1,-3 }
            LayerElementNormal: 0 {
              MappingInformationType: "ByPolygonVertex"
              ReferenceInformationType: "Direct"
              Normals: *9 { a: %s,0,0,1,0,0,1 }
            }
            Layer: 0 { LayerElement: {
              Type: "LayerElementNormal"
              TypedIndex: 0
            } }
          }
          Model: 2, "Model::sign", "Mesh" { Version: 232
            Properties70: { P: "%s", "Vector3D", "Vector", "",%s }
          }
        }
        Connections: {
          C: "OO",2,0
          C: "OO",1,2
        }
        """
            .formatted(firstNormal, property, value);

    Primitive sign = read("sign.fbx", Blob.of(inMetres)).model().mesh(0).getFirst();

    assertThat(sign.shape().attribute("NORMAL", 3))
        .containsExactly(new float[] {0, 0, 1, 0, 0, 1, 0, 0, 1}, within(1e-6f));
  }

  @Test
  void colladaComesWithItsUnitItsAxesItsSkinAndItsClip() {
    GltfFile file = read("flag.dae", Blob.of(FLAG));
    assertThat(file.warnings()).isEmpty();
    Posing.at(file.model(), 0.5f)
        .assertSameAs(
            Triangles.parse("triangle 0 1.27 0 0 0 2.54 1.27 0 0 0 0 1.27 -2.54 0 0"), 1e-5);
    assertThat(file.model().material(0).baseColor()).isEqualTo(new Rgba(1, 0.5f, 0, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.fbx | version https://git-lfs.github.com/spec/v1 | only a Git LFS pointer
          a.obj | version https://git-lfs.github.com/spec/v1 | only a Git LFS pointer
          a.stl | <!DOCTYPE html><title>404</title>          | an HTML page
          a.obj | Dear Kay, here is the model.               | is no OBJ file
          a.ply | ''                                         | empty
          """)
  void aFileThatIsSomethingElseIsCalledSo(String name, String text, String words) {
    assertThatThrownBy(() -> read(name, Blob.of(text)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(name, words);
  }

  @Test
  void aScanKeepsItsColoursAndOneThatIsCutShortIsRefused() {
    String scan =
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n0 0 0 255 0 0\n";
    Primitive points =
        read("scan.ply", Blob.of(scan + "1 2 3 0 188 0\n")).model().mesh(0).getFirst();
    assertThat(points.shape().mode()).isEqualTo(PrimitiveMode.POINTS);
    assertThat(points.shape().attribute("COLOR_0", 3))
        .containsExactly(new float[] {1, 0, 0, 0, 0.5f, 0}, within(0.01f));
    assertThatThrownBy(() -> read("scan.ply", Blob.of(scan))).hasMessageContaining("cut short");
  }

  @Test
  void aDamagedFileOpensWithEveryMeshUsableOrIsRefused() {
    List<Path> files =
        Stream.concat(
                Stream.of(
                        "props.fbx",
                        "figure.fbx",
                        "props.obj",
                        "props.ply",
                        "props.stl",
                        "props-text.stl")
                    .map(BlenderFiles::get),
                Stream.of(
                    TestModels.write(folder.resolve("door.fbx"), Blob.of(DOOR)),
                    TestModels.write(folder.resolve("flag.dae"), Blob.of(FLAG))))
            .toList();
    int tries = 48 * Mutations.EFFORT;
    int refused = 0;
    for (int seed = 0; seed < tries; seed++) {
      Path sound = files.get(seed % files.size());
      String name = "damaged." + FileNames.suffix(sound);
      try {
        Model model =
            read(name, Mutations.damage(Blob.read(sound), new Random(seed * 0x9E3779B97F4A7C15L)))
                .model();
        ModelCheck.references(model);
        ModelCheck.content(model);
        model
            .table(Kind.ANIMATION)
            .ids()
            .forEach(id -> AnimationClip.of(model.field(Kind.ANIMATION, id), model::accessor));
      } catch (Refusal e) {
        assertThat(e).hasMessageContaining(name);
        refused++;
      }
    }
    assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
  }
}
