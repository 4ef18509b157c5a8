package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ElementType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.joml.Vector3d;

/**
 * A primitive's morph targets.
 *
 * @param streams how many of position, normal and tangent the targets move, in that order
 * @param offsets by target, then by stream, then by vertex: three floats
 * @param targetBounds for each target, the box around its offsets of position
 */
@SuppressWarnings("ArrayRecordComponent")
public record MorphTargets(int streams, float[] offsets, List<Bounds> targetBounds) {
  private static final List<String> STREAMS = List.of("POSITION", "NORMAL", "TANGENT");
  private static final int MAX_TARGETS = 4096;

  static MorphTargets of(JsonCursor list, int vertices, IntFunction<Accessor> accessors) {
    List<JsonCursor> targets = vertices == 0 ? List.of() : list.elements();
    int streams = 1;
    for (JsonCursor target : targets) {
      for (String name : target.object().keys()) {
        streams = Math.max(streams, STREAMS.indexOf(name) + 1);
      }
    }
    long size = 3L * vertices * streams * targets.size();
    if (targets.size() > MAX_TARGETS || size > Deformation.MAX_NUMBERS) {
      throw list.refusal(
          "and the limit is %,d targets with %,d numbers in all"
              .formatted(MAX_TARGETS, Deformation.MAX_NUMBERS));
    }
    int run = 3 * vertices;
    float[] offsets = new float[(int) size];
    List<Bounds> targetBounds = new ArrayList<>();
    for (JsonCursor target : targets) {
      int first = targetBounds.size() * streams * run;
      for (int stream = 0; stream < streams; stream++) {
        JsonCursor named = target.get(STREAMS.get(stream));
        if (named.exists()) {
          float[] numbers =
              AnimationAccessors.attribute(named, ElementType.VEC3, vertices, accessors);
          System.arraycopy(numbers, 0, offsets, first + stream * run, run);
        }
      }
      targetBounds.add(Bounds.of(Arrays.copyOfRange(offsets, first, first + run)));
    }
    return new MorphTargets(streams, offsets, List.copyOf(targetBounds));
  }

  public int count() {
    return targetBounds.size();
  }

  /** The box around every vertex's offset under these weights. */
  Bounds offsetBounds(float[] weights) {
    Vector3d min = new Vector3d();
    Vector3d max = new Vector3d();
    for (int target = 0; target < Math.min(weights.length, count()); target++) {
      Bounds offsetBounds = targetBounds.get(target);
      float weight = weights[target];
      min.fma(weight, weight < 0 ? offsetBounds.max() : offsetBounds.min());
      max.fma(weight, weight < 0 ? offsetBounds.min() : offsetBounds.max());
    }
    return Bounds.between(min, max);
  }

  /** A node's weights at rest: its own, else its mesh's. */
  public static float[] restWeights(JsonCursor node, JsonCursor mesh) {
    JsonCursor list = (node.get("weights").exists() ? node : mesh).get("weights");
    return list.numbers(new float[list.elements().size()]);
  }

  /** Whether any primitive of a glTF mesh has targets. */
  public static boolean areIn(JsonCursor mesh) {
    return mesh.get("primitives").elements().stream()
        .anyMatch(primitive -> primitive.get("targets").exists());
  }
}
