package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestData;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.interchange.PoseBaker;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.NodesEditor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The web preset moves no vertex by a millimetre, at rest or at any time of an animation. */
class ErrorBudgetTest {
  @TempDir Path folder;
  private final Sketch sketch = new Sketch();
  private final SplittableRandom random = new SplittableRandom(12);

  /** Each drawn vertex in the world, at a time of every clip, or at rest for a negative one. */
  private static List<Vector3d> vertices(Model model, float time) {
    ModelEditor posed = model.edit();
    NodesEditor nodes = posed.nodes();
    for (int id = 0; id < model.size(Kind.ANIMATION) && time >= 0; id++) {
      for (var channel :
          AnimationClip.of(model.field(Kind.ANIMATION, id), model::accessor).channels()) {
        int node = channel.node();
        float[] value = channel.track().at(time);
        switch (channel.property()) {
          case TRANSLATION -> nodes.setTranslation(node, new Vector3d(value));
          case ROTATION ->
              nodes.setRotation(node, new Quaterniond(channel.track().rotationAt(time)));
          case SCALE -> nodes.setScale(node, new Vector3d(value));
          case VISIBILITY -> {}
          case WEIGHTS ->
              nodes.setRest(node, model.nodes().rest(node).with("weights", Json.array(value)));
        }
      }
    }
    VisibleScene scene = new VisibleScene(posed.build());
    PoseBaker poses = new PoseBaker(scene);
    List<Vector3d> vertices = new ArrayList<>();
    scene.walk(
        Progress.NONE,
        (node, world) -> {
          Matrix4x3dc space =
              poses.skinTransform(node) == null ? world : poses.skinTransform(node).world();
          for (Primitive primitive : poses.primitives(node)) {
            Geometry geometry = primitive.shape().decode();
            IntStream.of(geometry.indices())
                .distinct()
                .forEach(vertex ->
                    vertices.add(
                        space.transformPosition(
                            new Vector3d(geometry.position(vertex, new Vector3f())))));
          }
        });
    return vertices;
  }

  /** Returns the optimised model, which must keep every vertex within a millimetre. */
  private Model assertKept(Model source) {
    Model optimized = Web.optimize(source, WebOptimizer.WEB).model();
    Model read = Sketch.read(Web.write(optimized, folder.resolve("out.glb")));
    for (float time : new float[] {-1, 0, 0.4f, 1, 1.5f, 2}) {
      List<Vector3d> found = vertices(read, time);
      double worst =
          vertices(source, time).stream()
              .mapToDouble(
                  wanted -> found.stream().mapToDouble(wanted::distance).min().orElseThrow())
              .max()
              .orElseThrow();
      assertThat(worst).as("metres at %s s", time).isLessThan(1e-3);
    }
    return optimized;
  }

  private Model assertKept(String members) {
    return assertKept(Sketch.read(sketch.write(folder.resolve("in.gltf"), members)));
  }

  private int numbers(int width, int count, double from, double to) {
    return sketch.floats(width, random.doubles((long) width * count, from, to).toArray());
  }

  private double[] quaternion() {
    Quaterniond q =
        new Quaterniond(
                random.nextGaussian(),
                random.nextGaussian(),
                random.nextGaussian(),
                random.nextGaussian())
            .normalize();
    return new double[] {q.x, q.y, q.z, q.w};
  }

  /** A mesh of about a metre, so far from its pivot. */
  private String mesh(double pivot) {
    return "'meshes':[{'primitives':[{'attributes':{'POSITION':%d}}]}]"
        .formatted(numbers(3, 12, pivot, pivot + 1));
  }

  private String placed(double centre, double spread) {
    return "'rotation':%s,'translation':%s,'scale':%s"
        .formatted(
            Arrays.toString(quaternion()),
            Arrays.toString(random.doubles(3, centre - spread, centre + spread).toArray()),
            Collections.nCopies(3, random.nextDouble(0.8, 1.2)));
  }

  /**
   * A clip over two seconds, whose channels are each a node, a path, an interpolation and an
   * accessor.
   */
  private String clip(List<List<Object>> channels) {
    int times = sketch.floats(1, 0, 2);
    return "'animations':[{'samplers':%s,'channels':%s}]"
        .formatted(
            Sketch.each(
                channels.size(),
                i ->
                    "{'input':%d,'interpolation':'%s','output':%s}"
                        .formatted(times, channels.get(i).get(2), channels.get(i).get(3))),
            Sketch.each(
                channels.size(),
                i ->
                    "{'sampler':%d,'target':{'node':%s,'path':'%s'}}"
                        .formatted(i, channels.get(i).get(0), channels.get(i).get(1))));
  }

  private List<Object> turning(int node) {
    return List.of(
        node,
        "rotation",
        "LINEAR",
        sketch.floats(
            4,
            Stream.generate(this::quaternion)
                .limit(2)
                .flatMapToDouble(DoubleStream::of)
                .toArray()));
  }

  private static long instancedNodes(Model model) {
    return IntStream.range(0, model.nodes().size())
        .filter(node -> GpuInstancing.attributes(model.nodes(), node).exists())
        .count();
  }

  @ParameterizedTest
  @CsvSource({
    "0,0,1",
    "20,0,1",
    "200,0,1",
    "0,9876543.21,1",
    "0,3999,2",
    "7000,0,0",
    "3000000,0,0"
  })
  void instancesKeepTheirPlacesWhereverTheyAndTheirPivotsAre(
      double pivot, double centre, int leastLists) {
    Model model =
        assertKept(
            mesh(pivot)
                + ",'nodes':"
                + Sketch.each(30, _ -> "{'mesh':0,%s}".formatted(placed(centre, 50))));
    assertThat(instancedNodes(model)).isGreaterThanOrEqualTo(leastLists);
  }

  @ParameterizedTest
  @CsvSource({"1,9000000", "1000,3000", "50,1", "0.01,90000"})
  void instancesUnderATurnedAndScaledAnchorKeepTheirPlacesNearAndFar(double scale, double far) {
    assertKept(
        mesh(0)
            + ",'nodes':[{'extras':{'site':1},'rotation':%s,'scale':%s,'children':%s},%s"
                .formatted(
                    Arrays.toString(quaternion()),
                    Collections.nCopies(3, scale),
                    Sketch.each(20, i -> "" + (i + 1)),
                    Sketch.each(20, i -> "{'mesh':0,%s}".formatted(placed(i % 2 * far, 2)))
                        .substring(1)));
  }

  @Test
  void picturesThatHangNearAndFarAreNotBatchedTogether() {
    ModelEditor gallery = Web.gallery(folder, 12, _ -> "", _ -> "").edit();
    for (int node = 0; node < 12; node++) {
      gallery.nodes().setTranslation(node, new Vector3d(node % 2 * 9876543.21 + node, 0.123, 0));
    }
    assertThat(WebCosts.of(assertKept(gallery.build())).drawCalls()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-4.371e-8, 4.371e-8, -1e-5, 0})
  void aHalfTurnKeepsItsDirection(double w) {
    assertKept(
        mesh(0.5)
            + ",'nodes':[{'mesh':0}],"
            + clip(
                List.of(
                    List.of(0, "rotation", "LINEAR", sketch.floats(4, 0, 0, 0, 1, 0, 0, 1, w)))));
  }

  @ParameterizedTest
  @CsvSource({"1,0.1,1", "1,300,1", "20,3,1", "3,1,100"})
  void aChainOfAnimatedNodesKeepsItsTipWhateverItsLengthAndScale(
      int length, double reach, double scale) {
    List<List<Object>> channels = new ArrayList<>();
    for (int node = 1; node <= length; node++) {
      channels.addAll(
          List.of(
              turning(node),
              List.of(node, "translation", "LINEAR", numbers(3, 2, -reach, reach)),
              List.of(node, "scale", "STEP", numbers(3, 2, 0.95, 1.05))));
    }
    assertKept(
        mesh(0)
            + ",'nodes':[{'scale':%s,'children':[1]},%s,{'mesh':0,%s},{'mesh':0,%s}],%s"
                .formatted(
                    Collections.nCopies(3, scale),
                    IntStream.rangeClosed(1, length)
                        .mapToObj(i ->
                            "{'children':[%d%s]}"
                                .formatted(i + 1, i == length ? "," + (i + 2) : ""))
                        .collect(Collectors.joining(",")),
                    placed(reach, 0.1),
                    placed(reach, 0.1),
                    clip(channels)));
  }

  @Test
  void aSplineThatOvershootsItsKeysMagnifiesNoError() {
    int swelling =
        sketch.floats(3, 0, 0, 0, 1, 1, 1, 400, 400, 400, -400, -400, -400, 1, 1, 1, 0, 0, 0);
    assertKept(
        mesh(0)
            + ",'nodes':[{'children':[1]},{'mesh':0}],"
            + clip(List.of(List.of(0, "scale", "CUBICSPLINE", swelling), turning(1))));
  }

  @ParameterizedTest
  @CsvSource({"200,1", "0.1,300"})
  void morphsKeepTheirPlacesUnderLongOffsetsAndLargeWeights(double offset, double weight) {
    assertKept(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':%d},'targets':%s}]}],'nodes':[{'mesh':0}],%s"
            .formatted(
                numbers(3, 12, 0, 1),
                Sketch.each(8, _ -> "{'POSITION':%d}".formatted(numbers(3, 12, 0, offset))),
                clip(List.of(List.of(0, "weights", "LINEAR", numbers(1, 16, 0, weight))))));
  }

  @ParameterizedTest
  @CsvSource({"1,1,0", "1,200,0", "100,1,9876543.21"})
  void skinnedVerticesKeepTheirPlacesUnderScaledBindsAndDistantJoints(
      double bind, double apart, double x) {
    double[] binds =
        IntStream.range(0, 32)
            .mapToDouble(i -> i % 16 == 15 ? 1 : i % 16 % 5 == 0 ? bind : 0)
            .toArray();
    double[] weights = random.doubles(12).flatMap(w -> DoubleStream.of(w, 1 - w, 0, 0)).toArray();
    assertKept(
        """
        'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],
        'skins':[{'joints':[1,2],'inverseBindMatrices':%d}],
        'nodes':[{'mesh':0,'skin':0},{'children':[2],'translation':[%s,0,0]},{'translation':[0,%s,0]}],%s
        """
            .formatted(
                numbers(3, 12, 0, 1),
                sketch.joints(IntStream.range(0, 48).map(i -> i % 4 == 1 ? 1 : 0).toArray()),
                sketch.floats(4, weights),
                sketch.floats(16, binds),
                x,
                apart,
                clip(List.of(turning(1), turning(2)))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"distant-pivot", "half-turn", "survey-site", "survey-fence", "scaled-armature"})
  void theSharedSamplesKeepTheirMillimetre(String name) {
    assertKept(Sketch.read(TestData.path("faults/" + name + ".glb")));
  }
}
