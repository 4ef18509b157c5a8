package dev.diorama.assets.obj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjWriterTest {
  @TempDir Path folder;
  private Model model;
  private Path obj;

  @BeforeEach
  void exportTheCourtyard() throws IOException {
    model = Sketch.read(Sketch.courtyard(folder));
    obj = Files.createDirectory(folder.resolve("out")).resolve("my #1 yard.obj");
    ObjWriter.write(model, obj, Progress.NONE);
  }

  @Test
  void assimpFindsEveryTriangleInItsPlaceWithItsTexture() {
    Path back = obj.resolveSibling("back.gltf");
    ExternalTool.onPath("assimp").run("export", obj, back, "-fgltf2");
    Model read = Sketch.read(back);
    Triangles.of(read).assertSameAs(Triangles.of(model), 1e-4);
    assertThat(Images.decode(read.image(0).bytes()).rgba()).isEqualTo(Sketch.QUARTERS.rgba());
  }

  @Test
  void threeJsFindsTheSameWithNamesColoursAndOpacity() {
    String output =
        ExternalTool.node(
                Triangles.THREE_PRINTER
                    + """
                                import { readFileSync } from 'node:fs';
                                import { dirname, join } from 'node:path';
                                import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
                                import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
                                const text = readFileSync(process.argv[1], 'utf8');
                                const beside = name => join(dirname(process.argv[1]), name);
                                THREE.DefaultLoadingManager.addHandler(/./, { load: name => Object.assign(new THREE.Texture(), { name }) });
                                const library = readFileSync(beside(new OBJLoader().parse(text).materialLibraries[0]), 'utf8');
                                const scene = new OBJLoader().setMaterials(new MTLLoader().parse(library, '')).parse(text);
                                print(scene);
                                console.log('names', ...scene.children.map(child => child.name));
                                // The loader takes the file's linear colours for sRGB.
                    console.log('paint', ...[...scene.getObjectByName('2nd').material[0].color.convertLinearToSRGB()].map(c => c.toFixed(3)));
                                console.log(beside(scene.children[0].material.alphaMap.name));
                    """)
            .run(obj);
    Triangles.parse(output).assertSameAs(Triangles.of(model), 1e-4);
    assertThat(output)
        .contains("names ../a_\"b\"__v_9_9_9_[é@}__ Materials twin slot 2nd node_6")
        .contains("paint 0.500 0.250 1.000");
    Pixels opacity = Images.decode(Blob.read(Path.of(output.lines().toList().getLast())));
    assertThat(opacity.rgba()).asHexString().isEqualTo("FF".repeat(12) + "00".repeat(4));
  }

  @Test
  void normalsStayAtRightAnglesToMirroredAndStretchedFaces() throws IOException {
    Sketch sketch = new Sketch();
    String members =
        "'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d}}]}],'nodes':[{'mesh':0,'scale':[-3,1,1]}]"
            .formatted(
                sketch.floats(3, 0, 0, 0, 0.8, 0, -0.6, 0, 1, 0),
                sketch.floats(3, 0.6, 0, 0.8, 0.6, 0, 0.8, 0.6, 0, 0.8));
    ObjWriter.write(
        Sketch.read(sketch.write(folder.resolve("a.gltf"), members)), obj, Progress.NONE);
    assertThat(Files.readString(obj)).contains("vn -0.242536 0 0.970142", "f 3//3 2//2 1//1");
  }

  @Test
  void noNameDecidesWhereAFileIsWritten() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile).map(file -> folder.relativize(file).toString()))
          .hasSize(5)
          .allMatch(
              name -> name.matches("courtyard.gltf|out/my #1 yard.obj|out/\\w[\\w-]*\\.(mtl|png)"));
    }
  }

  @Test
  void itSaysWhatItLeavesOutAndNothingElse() {
    assertThat(ObjWriter.losses(model)).containsExactly("the hierarchy", "double-sidedness");
    assertThat(ObjWriter.losses(Sketch.read(Sketch.chain(folder, 1)))).isEmpty();
    Path rich =
        new Sketch()
            .write(
                folder.resolve("rich.gltf"),
                """
                'scenes':[{},{},{}],'nodes':[{'extras':{'hp':3},'extensions':{'ACME_x':{}}}],'materials':[{}],
                'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}]
                """);
    assertThat(ObjWriter.losses(Sketch.read(rich)))
        .containsExactly(
            "2 other scenes",
            "1 node outside the scene",
            "1 unused material",
            "custom properties (extras)",
            "ACME_x",
            "1 camera");
  }

  @Test
  void aHierarchyAHundredThousandDeepIsBaked() throws IOException {
    ObjWriter.write(Sketch.read(Sketch.chain(folder, 100_000)), obj, Progress.NONE);
    assertThat(Files.readString(obj).contains("o node_99999\nv 100000 0 0\n")).isTrue();
  }
}
