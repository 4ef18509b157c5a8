package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.process.DecoderJob;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** One Draco mesh's bytes, of which the header has been read. */
final class DracoStream {
  /** The signature, version 2.2, and "triangle mesh": the one kind that glTF allows. */
  private static final byte[] START = {'D', 'R', 'A', 'C', 'O', 2, 2, 1};

  private static final int HAS_METADATA = 0x8000;

  /** About what a triangle takes, with its share of the vertices, while it is decoded. */
  private static final int TRIANGLE_BYTES = 64;

  private final Blob bytes;
  private final long triangles;
  private final long minPoints;
  private final boolean reordersPoints;

  DracoStream(Blob bytes) {
    this.bytes = bytes;
    ByteBuffer in = bytes.buffer();
    if (bytes.size() < START.length || !in.slice(0, START.length).equals(ByteBuffer.wrap(START))) {
      throw new Refusal("it is not a mesh of Draco 2.2.");
    }
    try {
      boolean sequential = in.position(START.length).get() == 0;
      if ((in.getShort() & HAS_METADATA) != 0) {
        skipMetadata(in);
      }
      if (sequential) {
        triangles = varint(in);
        minPoints = varint(in);
        reordersPoints = false;
      } else {
        in.get();
        minPoints = varint(in);
        triangles = varint(in);
        reordersPoints = in.get() == 0;
      }
    } catch (BufferUnderflowException | IllegalArgumentException _) {
      throw damaged();
    }
  }

  private static void skipMetadata(ByteBuffer in) {
    for (long attributes = varint(in); attributes >= 0; attributes--) {
      if (attributes > 0) {
        varint(in);
      }
      for (long nested = skipEntries(in); nested > 0; nested += skipEntries(in) - 1) {
        skip(in, Byte.toUnsignedInt(in.get()));
      }
    }
  }

  /** Passes a table of names and values, and returns the number of tables that it holds. */
  private static long skipEntries(ByteBuffer in) {
    for (long entries = varint(in); entries > 0; entries--) {
      skip(in, Byte.toUnsignedInt(in.get()));
      skip(in, varint(in));
    }
    return varint(in);
  }

  private static void skip(ByteBuffer in, long length) {
    in.position(Math.clamp(in.position() + length, 0, Integer.MAX_VALUE));
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      byte part = in.get();
      value |= (part & 127L) << shift;
      if (part >= 0) {
        return value;
      }
    }
    throw damaged();
  }

  long triangles() {
    return triangles;
  }

  /** Seams between attributes may split these into more. */
  long minPoints() {
    return minPoints;
  }

  /** Whether this decoder's order of points differs from that of Google's, which writers go by. */
  boolean reordersPoints() {
    return reordersPoints;
  }

  /** About how much memory it takes while it is decoded. */
  long unpackedBytes() {
    return Math.max(triangles, minPoints) * TRIANGLE_BYTES;
  }

  DracoResult decode() {
    return new DracoResult(
        DecoderJob.of(DracoDecoder.class, "its Draco data", unpackedBytes(), bytes).run());
  }

  static Refusal damaged() {
    return new Refusal("its Draco data is damaged.");
  }
}
