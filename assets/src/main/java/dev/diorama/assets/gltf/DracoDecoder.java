package dev.diorama.assets.gltf;

import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.PointAttribute;
import dev.diorama.assets.mesh.ComponentType;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The only class that sees the Draco library. It is loaded along with it by {@link
 * InterruptibleClassLoader}, and so sees only what is public of the rest.
 */
public final class DracoDecoder implements Callable<DracoResult> {
  private final byte[] bytes;

  public DracoDecoder(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Each of the library's loops calls this, every time round. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  @Override
  public DracoResult call() throws Exception {
    if (!(Draco.decode(bytes) instanceof DracoMesh mesh)) {
      throw new IllegalArgumentException("no mesh");
    }
    int[] indices = IntStream.range(0, 3 * mesh.getNumFaces()).map(mesh::readCorner).toArray();
    List<DracoResult.DecodedAttribute> attributes =
        IntStream.range(0, mesh.getNumAttributes())
            .mapToObj(index -> attribute(mesh.attribute(index)))
            .toList();
    return new DracoResult(mesh.getNumPoints(), indices, attributes);
  }

  private static DracoResult.DecodedAttribute attribute(PointAttribute of) {
    return new DracoResult.DecodedAttribute(
        of.getUniqueId(),
        component(of.getDataType()),
        of.getComponentsCount(),
        of.getBuffer().getBuffer(),
        point -> of.getBytePos(of.mappedIndex(point)));
  }

  private static @Nullable ComponentType component(int dataType) {
    return switch (dataType) {
      case DataType.INT8 -> ComponentType.BYTE;
      case DataType.UINT8 -> ComponentType.UNSIGNED_BYTE;
      case DataType.INT16 -> ComponentType.SHORT;
      case DataType.UINT16 -> ComponentType.UNSIGNED_SHORT;
      case DataType.UINT32 -> ComponentType.UNSIGNED_INT;
      case DataType.FLOAT32 -> ComponentType.FLOAT;
      default -> null;
    };
  }
}
