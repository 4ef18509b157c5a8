package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A disk cache of LODs, with a file for each geometry. Any thread may call it. */
public final class LodCache {
  /** Part of every name. Raise it when the simplifier's results change. */
  private static final int VERSION = 4;

  /** Smaller geometry is simplified in about the time that a file takes. */
  private static final int MIN_TRIANGLES = 2000;

  private static final long SLICE_BYTES = 1 << 20;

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
      hashes.append(hashOf(MemorySegment.ofArray(given))).append(' ');
    }
    return Blob.of(hashes + hashOf(MemorySegment.ofArray(of.indices()))).hash();
  }

  /** Slice by slice, so that a huge mesh is never copied whole. */
  private static String hashOf(MemorySegment numbers) {
    return LongStream.range(0, Math.ceilDiv(numbers.byteSize(), SLICE_BYTES))
        .parallel()
        .map(slice -> slice * SLICE_BYTES)
        .mapToObj(
            start -> numbers.asSlice(start, Math.min(SLICE_BYTES, numbers.byteSize() - start)))
        .map(slice -> Blob.of(slice.toArray(ValueLayout.JAVA_BYTE)).hash())
        .collect(Collectors.joining());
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
