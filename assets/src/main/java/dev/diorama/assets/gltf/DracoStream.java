package dev.diorama.assets.gltf;

import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.PointAttribute;
import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Component;
import dev.diorama.assets.mesh.Element;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** One Draco mesh's bytes, of which the header has been read. No other class sees the decoder. */
final class DracoStream {
  /** The signature, version 2.2, and "triangle mesh": the one kind that glTF allows. */
  private static final byte[] START = {'D', 'R', 'A', 'C', 'O', 2, 2, 1};

  private static final int HAS_METADATA = 0x8000;

  private final Blob bytes;
  private final long triangles;
  private final long leastPoints;
  private final boolean numbersPointsItsOwnWay;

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
        leastPoints = varint(in);
        numbersPointsItsOwnWay = false;
      } else {
        in.get();
        leastPoints = varint(in);
        triangles = varint(in);
        numbersPointsItsOwnWay = in.get() == 0;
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
  long leastPoints() {
    return leastPoints;
  }

  /** Whether this decoder's order of points differs from that of Google's, which writers go by. */
  boolean numbersPointsItsOwnWay() {
    return numbersPointsItsOwnWay;
  }

  /**
   * On damaged data the decoder returns null, throws anything, or never ends. It cannot be stopped,
   * so it gets a thread that can be left behind, and some fifty times as long as it should need.
   */
  Decoded decode() {
    FutureTask<Object> decoding = new FutureTask<>(() -> Draco.decode(bytes.toArray()));
    Thread.ofPlatform().daemon().name("Draco").start(decoding);
    try {
      if (decoding.get(10_000 + triangles / 10, TimeUnit.MILLISECONDS) instanceof DracoMesh mesh) {
        return new Decoded(mesh);
      }
      throw damaged();
    } catch (ExecutionException | TimeoutException _) {
      throw damaged();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private static Refusal damaged() {
    return new Refusal("its Draco data is damaged.");
  }

  /** The mesh in the stream. */
  static final class Decoded {
    private final DracoMesh mesh;

    private Decoded(DracoMesh mesh) {
      this.mesh = mesh;
    }

    int points() {
      return mesh.getNumPoints();
    }

    int[] indices() {
      return IntStream.range(0, 3 * mesh.getNumFaces()).map(mesh::readCorner).toArray();
    }

    /** An attribute's value at each point, in the number type that the stream has. */
    Accessor values(int uniqueId, Element element, boolean normalized) {
      PointAttribute attribute =
          IntStream.range(0, mesh.getNumAttributes())
              .mapToObj(mesh::attribute)
              .filter(each -> each.getUniqueId() == uniqueId)
              .findFirst()
              .orElseThrow(() -> new Refusal("its Draco data has no attribute " + uniqueId + "."));
      Component component = component(attribute.getDataType());
      int size = attribute.getComponentsCount() * component.bytes();
      if (size != element.bytes(component)) {
        throw new Refusal("its Draco data does not hold " + element + ".");
      }
      int stride = size + Glb.padding(size);
      try {
        byte[] values = new byte[Math.multiplyExact(points(), stride)];
        byte[] unique = attribute.getBuffer().getBuffer();
        for (int point = 0; point < points(); point++) {
          int from = attribute.getBytePos(attribute.mappedIndex(point));
          System.arraycopy(unique, from, values, point * stride, size);
        }
        Accessor.Run run = new Accessor.Run(Blob.of(values), 0, stride, values.length);
        return new Accessor(
            component, element, points(), normalized && component != Component.FLOAT, run, null);
      } catch (RuntimeException _) {
        throw damaged();
      }
    }

    private static Component component(int dataType) {
      return switch (dataType) {
        case DataType.INT8 -> Component.BYTE;
        case DataType.UINT8 -> Component.UNSIGNED_BYTE;
        case DataType.INT16 -> Component.SHORT;
        case DataType.UINT16 -> Component.UNSIGNED_SHORT;
        case DataType.UINT32 -> Component.UNSIGNED_INT;
        case DataType.FLOAT32 -> Component.FLOAT;
        default -> throw new Refusal("its Draco data has a number type that glTF lacks.");
      };
    }
  }
}
