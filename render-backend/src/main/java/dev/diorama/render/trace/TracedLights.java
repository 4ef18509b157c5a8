package dev.diorama.render.trace;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.pass.LightEntry;
import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The lights that paths sample: the lamps, and the instances' emissive primitives. They are cut
 * into groups of neighbours, so that choosing among n of them takes about the square root of n
 * steps.
 *
 * @param sampledEmitters the nodes whose emissive primitives are among them
 */
record TracedLights(List<TracedLight> lights, List<LightGroup> groups, BitSet sampledEmitters) {
  record TracedLight(
      long areas,
      LightEntry entry,
      float radius,
      int triangles,
      int node,
      int primitive,
      int padding)
      implements ShaderStruct {
    static TracedLight lamp(LightEntry entry, float radius) {
      return new TracedLight(0, entry, radius, 0, 0, 0, 0);
    }

    /** As in lamp-guiding.glsl. */
    boolean isPointLight() {
      return triangles == 0
          && entry.range() > 0
          && entry.spotScaleOffset().x() == 0
          && luminance(entry.colour()) > 0;
    }
  }

  record LightGroup(
      Vector3fc centre,
      Vector3fc extent,
      float reach,
      float intensity,
      int first,
      int end,
      boolean hasAreaLights,
      boolean hasPointLights)
      implements ShaderStruct {}

  /**
   * Only the strongest instances are sampled. The others still shine, where a path happens to hit
   * them.
   */
  private static final int MAX_EMITTERS = 2048;

  private static final int MIN_GROUP = 48;
  private static final float UNBOUNDED = 1e18f;

  /** Stands in where there is none, since a shader's loop over them runs at least once. */
  private static final TracedLight DARK =
      TracedLight.lamp(LightEntry.point(new Vector3f(), 1, new Vector3f()), 0);

  static TracedLights of(Lighting lighting, SceneBvh.Build build) {
    List<TracedLight> lights = new ArrayList<>();
    for (Lighting.PunctualLight lamp : lighting.lights()) {
      LightEntry entry = LightEntry.of(lamp, new Vector3f(), lighting.exposure());
      if (luminance(entry.colour()) > 0) {
        lights.add(TracedLight.lamp(entry, lamp.light().radius()));
      }
    }
    BitSet sampled = strongestEmitters(build);
    sampled.stream().forEach(node -> addEmitters(build, node, lighting.exposure(), lights));
    if (lights.isEmpty()) {
      lights.add(DARK);
    }
    List<LightGroup> groups = new ArrayList<>();
    group(
        lights,
        0,
        lights.size(),
        Math.max(MIN_GROUP, (int) (1.5 * Math.sqrt(lights.size()))),
        groups);
    return new TracedLights(lights, groups, sampled);
  }

  static float luminance(Vector3fc colour) {
    return Rgba.luminance(colour.x(), colour.y(), colour.z());
  }

  /** The luminance that a material emits, at most. */
  static float emission(Material material) {
    return material.unlit() ? 0 : luminance(material.emission().rgb());
  }

  private static BitSet strongestEmitters(SceneBvh.Build build) {
    SceneContents contents = build.contents();
    Map<Integer, Double> powers = new HashMap<>();
    contents
        .meshes()
        .forEach((row, mesh) -> {
          Blas blas = Objects.requireNonNull(build.blases().get(row));
          double sum =
              IntStream.range(0, mesh.primitives().size())
                  .mapToDouble(i -> blas.area(i) * emission(mesh.primitives().get(i).material()))
                  .sum();
          if (sum > 0) {
            powers.put(row, sum);
          }
        });
    Matrix4x3f world = new Matrix4x3f();
    IntToDoubleFunction power =
        node ->
            powers.getOrDefault(contents.meshOfNode()[node], 0.0)
                * areaScale(contents.world(node, world));
    IntStream emitters =
        IntStream.range(0, powers.isEmpty() ? 0 : contents.meshOfNode().length)
            .filter(node -> powers.containsKey(contents.meshOfNode()[node]));
    BitSet strongest = new BitSet();
    Ranking.descending(emitters, power)
        .filter(node -> power.applyAsDouble(node) > 0)
        .limit(MAX_EMITTERS)
        .forEach(strongest::set);
    return strongest;
  }

  private static double areaScale(Matrix4x3fc world) {
    return Math.pow(Math.abs(world.determinant()), 2.0 / 3);
  }

  private static void addEmitters(
      SceneBvh.Build build, int node, float exposure, List<TracedLight> lights) {
    int row = build.contents().meshOfNode()[node];
    SceneContents.PlacedMesh mesh = Objects.requireNonNull(build.contents().meshes().get(row));
    Blas blas = Objects.requireNonNull(build.blases().get(row));
    Matrix4x3f world = build.contents().world(node, new Matrix4x3f());
    Vector3f min = new Vector3f();
    Vector3f max = new Vector3f();
    world.transformAab(blas.min, blas.max, min, max);
    for (int i = 0; i < mesh.primitives().size(); i++) {
      SceneContents.StoredPrimitive primitive = mesh.primitives().get(i);
      if (blas.area(i) > 0) {
        // On average a convex body shows a quarter of its area.
        Vector3f intensity =
            primitive
                .material()
                .emission()
                .rgb()
                .mul((float) (exposure * blas.area(i) * areaScale(world) / 4));
        var entry = LightEntry.point(min.lerp(max, 0.5f, new Vector3f()), UNBOUNDED, intensity);
        lights.add(
            new TracedLight(
                blas.areaDistribution(i),
                entry,
                Math.max(min.distance(max) / 2, Float.MIN_NORMAL),
                primitive.triangles(),
                node,
                mesh.firstPrimitive() + i,
                0));
      }
    }
  }

  /** Halves a range along its longest side until it is small enough. */
  private static void group(
      List<TracedLight> lights, int first, int end, int most, List<LightGroup> groups) {
    List<TracedLight> own = lights.subList(first, end);
    Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
    Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
    own.forEach(light -> {
      min.min(light.entry().position());
      max.max(light.entry().position());
    });
    Vector3f extent = max.sub(min, new Vector3f()).div(2);
    if (own.size() > most) {
      own.sort(
          Comparator.comparingDouble(light -> light.entry().position().get(extent.maxComponent())));
      group(lights, first, (first + end) / 2, most, groups);
      group(lights, (first + end) / 2, end, most, groups);
      return;
    }
    boolean directional = own.stream().anyMatch(light -> light.entry().range() == 0);
    groups.add(
        new LightGroup(
            min.add(extent),
            directional ? new Vector3f(UNBOUNDED) : extent,
            directional
                ? UNBOUNDED
                : (float)
                    own.stream().mapToDouble(light -> light.entry().range()).max().orElseThrow(),
            (float) own.stream().mapToDouble(light -> luminance(light.entry().colour())).sum(),
            first,
            end,
            own.stream().anyMatch(light -> light.entry().halfSize().x() > 0),
            own.stream().anyMatch(TracedLight::isPointLight)));
  }
}
