package dev.diorama.assets.assimp;

import dev.diorama.assets.OffHeap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIMetaDataEntry;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Copies values out of Assimp's structs. A number that is not finite becomes zero. */
final class AssimpValues {
  /** Receives each corner of each face. */
  @FunctionalInterface
  interface CornerConsumer {
    void accept(int cornersOfFace, int vertex);
  }

  private AssimpValues() {}

  /** By addresses, since a struct for each of a million faces is slow. */
  static void forEachCorner(AIMesh mesh, CornerConsumer action) {
    long faces = MemoryUtil.memGetAddress(mesh.address() + AIMesh.MFACES);
    long end = faces == MemoryUtil.NULL ? faces : faces + (long) mesh.mNumFaces() * AIFace.SIZEOF;
    for (long face = faces; face < end; face += AIFace.SIZEOF) {
      int corners = AIFace.nmNumIndices(face);
      long indices = MemoryUtil.memGetAddress(face + AIFace.MINDICES);
      for (int corner = 0; corner < corners; corner++) {
        action.accept(corners, MemoryUtil.memGetInt(indices + (long) Integer.BYTES * corner));
      }
    }
  }

  /** The structs that an array of pointers leads to. */
  static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> struct) {
    List<T> all = new ArrayList<>();
    for (int i = 0; pointers != null && i < pointers.limit(); i++) {
      all.add(struct.apply(pointers.get(i)));
    }
    return all;
  }

  static String text(AIString string) {
    return OffHeap.toBlob(
            MemoryUtil.memByteBuffer(string.address() + AIString.DATA, string.length()))
        .text();
  }

  static float[] floats(long address, int count) {
    float[] numbers = new float[count];
    MemoryUtil.memFloatBuffer(address, count).get(numbers);
    for (int i = 0; i < count; i++) {
      numbers[i] = finite(numbers[i]);
    }
    return numbers;
  }

  /** Adding zero turns -0 into 0, so that equal numbers have equal bits. */
  static float finite(double number) {
    return Float.isFinite((float) number) ? (float) number + 0 : 0;
  }

  static Matrix4x3d matrix(AIMatrix4x4 rows) {
    float[] m = floats(rows.address(), 12);
    return new Matrix4x3d(m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[3], m[7], m[11]);
  }

  /** The scene's metadata that are numbers or text. */
  static JsonObject metadata(AIScene scene) {
    AIMetaData data = scene.mMetaData();
    JsonObject all = JsonObject.EMPTY;
    for (int i = 0; data != null && i < data.mNumProperties(); i++) {
      AIMetaDataEntry entry = data.mValues().get(i);
      long value = MemoryUtil.memGetAddress(entry.address() + AIMetaDataEntry.MDATA);
      all =
          all.with(
              text(data.mKeys().get(i)),
              switch (entry.mType()) {
                case Assimp.AI_INT32 -> Json.of(MemoryUtil.memGetInt(value));
                case Assimp.AI_FLOAT -> Json.of(finite(MemoryUtil.memGetFloat(value)));
                case Assimp.AI_AISTRING -> Json.of(text(AIString.create(value)));
                default -> null;
              });
    }
    return all;
  }
}
