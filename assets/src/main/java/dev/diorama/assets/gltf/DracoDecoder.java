package dev.diorama.assets.gltf;

import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.DrakoException;
import com.openize.drako.PointAttribute;
import dev.diorama.assets.Blob;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.process.IsolatedDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The only class that sees the Draco library, which damaged data can send round for ever. It takes
 * a stream, and gives what {@link DracoResult} reads.
 */
final class DracoDecoder implements IsolatedDecoder {
  @Override
  public List<Blob> decode(List<Blob> input) {
    try {
      if (!(Draco.decode(input.getFirst().toArray()) instanceof DracoMesh mesh)) {
        throw DracoStream.damaged();
      }
      List<Blob> parts = new ArrayList<>();
      parts.add(
          Blob.ofInts(IntStream.range(0, 3 * mesh.getNumFaces()).map(mesh::readCorner).toArray()));
      for (int index = 0; index < mesh.getNumAttributes(); index++) {
        parts.addAll(attribute(mesh.attribute(index), mesh.getNumPoints()));
      }
      return parts;
    } catch (DrakoException | RuntimeException _) {
      throw DracoStream.damaged();
    }
  }

  /** The stream has each distinct value once, and the result has one for each point. */
  private static List<Blob> attribute(PointAttribute of, int points) {
    ComponentType component = component(of.getDataType());
    int size = component == null ? 0 : of.getComponentsCount() * component.bytes();
    int stride = size + Glb.padding(size);
    byte[] distinct = of.getBuffer().getBuffer();
    byte[] values = new byte[Math.multiplyExact(points, stride)];
    for (int point = 0; point < points; point++) {
      System.arraycopy(
          distinct, of.getBytePos(of.mappedIndex(point)), values, point * stride, size);
    }
    return List.of(
        Blob.ofInts(of.getUniqueId(), component == null ? 0 : component.code(), size),
        Blob.of(values));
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
