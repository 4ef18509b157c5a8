package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.IdentityMemo;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The instances of one {@link Recipe.Plan}, as they were made.
 *
 * @param instances for each, little-endian: its id, its variant's index, a position in doubles, a
 *     quaternion in billionths, a scale in floats, and a name in UTF-8 after its length
 */
public record Region(long id, long inputs, List<Variant> variants, Blob instances) {
  private static final int FIXED_BYTES = 8 + 4 + 24 + 16 + 12 + 4;
  private static final double ROTATION_STEPS = 1e9;
  private static final byte[] NO_NAME = {};

  public static Region of(long id, long inputs, List<Instance> instances) {
    Map<Variant, Integer> variants = new LinkedHashMap<>();
    IdentityMemo<Variant, Integer> indices =
        new IdentityMemo<>(variant -> variants.computeIfAbsent(variant, _ -> variants.size()));
    int nameBytes = 0;
    for (Instance each : instances) {
      nameBytes += utf8(each).length;
    }
    ByteBuffer out =
        ByteBuffer.allocate(FIXED_BYTES * instances.size() + nameBytes)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (Instance each : instances) {
      write(each, indices.apply(each.variant()), out);
    }
    return new Region(id, inputs, List.copyOf(variants.keySet()), Blob.of(out.array()));
  }

  private static void write(Instance instance, int variant, ByteBuffer out) {
    Vector3dc position = instance.position();
    Quaterniondc turn = instance.rotation();
    Vector3dc scale = instance.scale();
    byte[] name = utf8(instance);
    out.putLong(instance.id()).putInt(variant);
    out.putDouble(position.x()).putDouble(position.y()).putDouble(position.z());
    out.putInt(steps(turn.x()))
        .putInt(steps(turn.y()))
        .putInt(steps(turn.z()))
        .putInt(steps(turn.w()));
    out.putFloat((float) scale.x()).putFloat((float) scale.y()).putFloat((float) scale.z());
    out.putInt(name.length).put(name);
  }

  private static byte[] utf8(Instance instance) {
    return instance.name().isEmpty() ? NO_NAME : instance.name().getBytes(StandardCharsets.UTF_8);
  }

  private static int steps(double part) {
    return (int) Math.rint(part * ROTATION_STEPS);
  }

  public void forEach(Consumer<Instance> action) {
    for (ByteBuffer in = instances.buffer(); in.hasRemaining(); ) {
      action.accept(read(in));
    }
  }

  /** Those of its instances. */
  public LongStream ids() {
    ByteBuffer in = instances.buffer();
    return offsets().mapToLong(in::getLong);
  }

  /** Whether its first instance has a name of its own. */
  boolean hasNames() {
    return instances.size() > 0 && instances.buffer().getInt(FIXED_BYTES - 4) > 0;
  }

  /** Null if it has none with this id. */
  @Nullable Instance find(long wanted) {
    ByteBuffer in = instances.buffer();
    OptionalInt found = offsets().filter(at -> in.getLong(at) == wanted).findFirst();
    return found.isEmpty() ? null : at(found.getAsInt());
  }

  /** Where each instance begins. */
  IntStream offsets() {
    ByteBuffer in = instances.buffer();
    return IntStream.iterate(
        0, at -> at < in.limit(), at -> at + FIXED_BYTES + in.getInt(at + FIXED_BYTES - 4));
  }

  long idAt(int offset) {
    return instances.buffer().getLong(offset);
  }

  Instance at(int offset) {
    return read(instances.buffer().position(offset));
  }

  private Instance read(ByteBuffer in) {
    try {
      long own = in.getLong();
      Variant variant = variants.get(in.getInt());
      Vector3d position = new Vector3d(in.getDouble(), in.getDouble(), in.getDouble());
      Quaterniond turn =
          new Quaterniond(
              in.getInt() / ROTATION_STEPS,
              in.getInt() / ROTATION_STEPS,
              in.getInt() / ROTATION_STEPS,
              in.getInt() / ROTATION_STEPS);
      Vector3d scale =
          new Vector3d(
              Decimals.widened(in.getFloat()),
              Decimals.widened(in.getFloat()),
              Decimals.widened(in.getFloat()));
      int length = in.getInt();
      String name =
          length == 0
              ? ""
              : StandardCharsets.UTF_8.decode(in.slice(in.position(), length)).toString();
      in.position(in.position() + length);
      return new Instance(own, variant, name, position, turn, scale);
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new Refusal("a recipe's results are damaged.", e);
    }
  }
}
