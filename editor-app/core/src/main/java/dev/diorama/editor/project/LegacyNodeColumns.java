package dev.diorama.editor.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** The {@code nodes/} entries of formats 1 and 2: little-endian numbers, a row after another. */
final class LegacyNodeColumns {
  private static final String FOLDER = "nodes/";

  private LegacyNodeColumns() {}

  static Nodes read(Archive in, int size, int version) {
    IntColumn meshes = readInts(in, "mesh", size, IntColumn.NONE, -1, Integer.MAX_VALUE);
    Nodes none = Nodes.EMPTY;
    NodesEditor nodes =
        new Nodes(
                size,
                none.parents(),
                none.childLists(),
                none.names(),
                readFloats(in, "translation", size, none.translations()),
                readFloats(in, "rotation", size, none.rotations()),
                readFloats(in, "scale", size, none.scales()),
                none.bases(),
                meshes,
                none.rests())
            .edit();
    readChildren(in, nodes);
    readNames(in, nodes);
    if (version > 1) {
      readRests(in, nodes);
    }
    for (JsonCursor rare :
        JsonCursor.of("rare.json", JsonText.parse(in.read(FOLDER + "rare.json"))).elements()) {
      int node = rare.get("node").index(size, "nodes");
      if (version == 1) {
        nodes.setRest(node, rare.get("gltf").object());
      }
      if (rare.get("basis").exists()) {
        nodes.setBasis(node, new Matrix3d().set(rare.get("basis").precise(new double[9])));
      }
    }
    takePreciseTranslations(nodes);
    return nodes.build();
  }

  /** Beside a float that missed a file's translation, its digits were kept until the node moved. */
  private static void takePreciseTranslations(NodesEditor editor) {
    Nodes nodes = editor.build();
    nodes
        .rests()
        .forEachRow(node -> {
          JsonCursor digits = JsonCursor.of("nodes", node, nodes.rest(node)).get("translation");
          if (digits.exists()) {
            Vector3d rounded = nodes.translation(node, new Vector3d());
            Vector3d precise = digits.vector();
            for (int axis = 0; axis < 3; axis++) {
              if ((float) precise.get(axis) == (float) rounded.get(axis)) {
                rounded.setComponent(axis, precise.get(axis));
              }
            }
            editor.setTranslation(node, rounded);
            editor.setRest(node, nodes.rest(node).without("translation"));
          }
        });
  }

  private static void readRests(Archive in, NodesEditor nodes) {
    List<JsonCursor> distinct =
        JsonCursor.of("rests.json", JsonText.parse(in.read(FOLDER + "rests.json"))).elements();
    IntColumn indices = readInts(in, "rest", nodes.size(), IntColumn.NONE, -1, distinct.size());
    indices.forEachChange(
        IntColumn.NONE, node -> nodes.setRest(node, distinct.get(indices.get(node)).object()));
  }

  private static void readChildren(Archive in, NodesEditor nodes) {
    int size = nodes.size();
    IntColumn counts = readInts(in, "child-count", size, IntColumn.ZEROS, 0, size);
    long total = sum(counts, size);
    IntBuffer all =
        in.read(FOLDER + "children", 4 * total, 4 * Math.min(total, size)).buffer().asIntBuffer();
    for (int node = 0; node < size; node++) {
      if (counts.get(node) > 0) {
        int[] children = new int[counts.get(node)];
        all.get(children);
        for (int child : children) {
          check("children", node, child, 0, size);
        }
        nodes.setChildren(node, Ids.of(children));
      }
    }
  }

  private static void readNames(Archive in, NodesEditor nodes) {
    int size = nodes.size();
    IntColumn lengths = readInts(in, "name-length", size, IntColumn.NONE, -1, Integer.MAX_VALUE);
    long total = sum(lengths, size);
    byte[] text = in.read(FOLDER + "names", total, total).toArray();
    for (int node = 0, at = 0; node < size; node++) {
      if (lengths.get(node) >= 0) {
        nodes.setName(node, new String(text, at, lengths.get(node), UTF_8));
        at += lengths.get(node);
      }
    }
  }

  private static long sum(IntColumn column, int size) {
    long total = 0;
    for (int row = 0; row < size; row++) {
      total += Math.max(0, column.get(row));
    }
    return total;
  }

  /** A column whose values must be from {@code least} up to, but not including, {@code limit}. */
  static IntColumn readInts(
      Archive in, String name, int size, IntColumn blank, int least, long limit) {
    IntBuffer values = in.read(FOLDER + name, 4L * size, 4L * size).buffer().asIntBuffer();
    IntColumn.Editor column = blank.edit();
    for (int row = 0; row < size; row++) {
      check(name, row, values.get(row), least, limit);
      column.set(row, values.get(row));
    }
    return column.build();
  }

  private static DoubleColumn readFloats(Archive in, String name, int size, DoubleColumn blank) {
    long bytes = 4L * size * blank.width();
    ByteBuffer values = in.read(FOLDER + name, bytes, bytes).buffer();
    DoubleColumn.Editor column = blank.edit();
    double[] numbers = new double[blank.width()];
    for (int row = 0; row < size; row++) {
      for (int part = 0; part < numbers.length; part++) {
        numbers[part] = Decimals.widened(values.getFloat());
        if (!Double.isFinite(numbers[part])) {
          throw new Refusal("%s%s[%d] holds %s.".formatted(FOLDER, name, row, numbers[part]));
        }
      }
      column.set(row, numbers, 0);
    }
    return column.build();
  }

  private static void check(String name, int row, int value, int least, long limit) {
    if (value < least || value >= limit) {
      throw new Refusal(
          "%s%s[%d] is %d, which is out of range.".formatted(FOLDER, name, row, value));
    }
  }
}
