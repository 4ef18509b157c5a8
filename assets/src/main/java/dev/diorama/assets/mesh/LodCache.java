package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A disk cache of LODs, with a file for each geometry. Any thread may call it. */
public final class LodCache {
  /** Part of every name. Raise it when the simplifier's results change. */
  private static final int VERSION = 3;

  /** Smaller geometry is simplified in about the time that a file takes. */
  private static final int MIN_TRIANGLES = 2000;

  private final DiskCache files;

  public LodCache(DiskCache files) {
    this.files = files;
  }

  public List<Lod> levelsOf(Geometry geometry) {
    if (geometry.indices().length < 3 * MIN_TRIANGLES) {
      return Simplifier.levelsOf(geometry);
    }
    return read(files.find(nameOf(geometry), () -> write(Simplifier.levelsOf(geometry))));
  }

  private static String nameOf(Geometry of) {
    StringBuilder hashes = new StringBuilder().append(VERSION);
    for (float[] values :
        Arrays.asList(
            of.positions(), of.normals(), of.uv0(), of.uv1(), of.colors(), of.lightmapUvs())) {
      float[] given = values == null ? new float[0] : values;
      ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * given.length);
      bytes.asFloatBuffer().put(given);
      hashes.append(Blob.of(bytes.array()).hash());
    }
    ByteBuffer indices = ByteBuffer.allocate(Integer.BYTES * of.indices().length);
    indices.asIntBuffer().put(of.indices());
    return Blob.of(hashes + Blob.of(indices.array()).hash()).hash();
  }

  private static List<Lod> read(Blob file) {
    ByteBuffer bytes = file.buffer();
    List<Lod> levels = new ArrayList<>();
    while (bytes.hasRemaining()) {
      float error = bytes.getFloat();
      int[] indices = new int[bytes.getInt()];
      Arrays.setAll(indices, _ -> bytes.getInt());
      levels.add(new Lod(indices, error));
    }
    return levels;
  }

  private static Blob write(List<Lod> levels) {
    int words = levels.stream().mapToInt(level -> 2 + level.indices().length).sum();
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * words).order(ByteOrder.LITTLE_ENDIAN);
    for (Lod level : levels) {
      bytes.putFloat(level.error()).putInt(level.indices().length);
      Arrays.stream(level.indices()).forEach(bytes::putInt);
    }
    return Blob.of(bytes.array());
  }
}
