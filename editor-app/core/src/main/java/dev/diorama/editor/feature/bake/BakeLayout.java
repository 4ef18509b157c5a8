package dev.diorama.editor.feature.bake;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which instances have lightmaps in a bake and where, and which lamps it holds.
 * docs/baked-light-format.md has its bytes.
 */
public final class BakeLayout {
  /**
   * The lightmap UVs of each of a mesh's primitives. It is equal only to itself, and so is cheap as
   * a key.
   */
  public static final class MeshUvs {
    private final List<LightmapUvs> primitives;

    public MeshUvs(List<LightmapUvs> primitives) {
      this.primitives = primitives;
    }

    /** A primitive that it does not know has no corners. */
    public LightmapUvs of(int primitive) {
      return primitive < primitives.size() ? primitives.get(primitive) : LightmapUvs.of(new int[0]);
    }
  }

  /**
   * An instance's lightmap. {@code place} packs the texel at which its UVs are 0, with X in the
   * lower 16 bits.
   */
  public record Lightmap(MeshUvs uvs, int place) {}

  private final Map<Long, Lightmap> instances;
  private final Set<Long> lamps;

  /** By their signatures. They are written in the order that they have here. */
  public BakeLayout(Map<Long, Lightmap> instances, Set<Long> lamps) {
    this.instances = instances;
    this.lamps = lamps;
  }

  /** Its refusal names no file, and is meant for {@link Refusal#in}. */
  public static BakeLayout read(Blob blob) {
    ByteBuffer bytes = blob.buffer();
    try {
      List<MeshUvs> unwraps = new ArrayList<>();
      for (int left = bytes.getInt(); left > 0; left--) {
        List<LightmapUvs> primitives = new ArrayList<>();
        for (int count = bytes.getInt(); count > 0; count--) {
          int size = bytes.getInt();
          primitives.add(new LightmapUvs(blob.slice(bytes.position(), size)));
          bytes.position(bytes.position() + size);
        }
        unwraps.add(new MeshUvs(primitives));
      }
      BakeLayout layout = new BakeLayout(new LinkedHashMap<>(), new LinkedHashSet<>());
      for (int left = bytes.getInt(); left > 0; left--) {
        layout.instances.put(
            bytes.getLong(), new Lightmap(unwraps.get(bytes.getInt()), bytes.getInt()));
      }
      for (int left = bytes.getInt(); left > 0; left--) {
        layout.lamps.add(bytes.getLong());
      }
      return layout;
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new Refusal("its layout is damaged.", e);
    }
  }

  public Blob write() {
    Map<MeshUvs, Integer> unwraps = new LinkedHashMap<>();
    instances.values().forEach(lightmap -> unwraps.putIfAbsent(lightmap.uvs(), unwraps.size()));
    int size =
        12
            + 16 * instances.size()
            + 8 * lamps.size()
            + unwraps.keySet().stream()
                .mapToInt(uvs ->
                    4 + uvs.primitives.stream().mapToInt(each -> 4 + each.corners().size()).sum())
                .sum();
    ByteBuffer bytes =
        ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).putInt(unwraps.size());
    for (MeshUvs uvs : unwraps.keySet()) {
      bytes.putInt(uvs.primitives.size());
      uvs.primitives.forEach(
          each -> bytes.putInt(each.corners().size()).put(each.corners().buffer()));
    }
    bytes.putInt(instances.size());
    instances.forEach((signature, lightmap) ->
        bytes
            .putLong(signature)
            .putInt(unwraps.getOrDefault(lightmap.uvs(), 0))
            .putInt(lightmap.place()));
    bytes.putInt(lamps.size());
    lamps.forEach(bytes::putLong);
    return Blob.of(bytes.array());
  }

  /**
   * Null for a node whose mesh or transform is not one that was baked. The probes then light it.
   * The node must have a mesh.
   */
  public @Nullable Lightmap find(World world, int node, Signatures signatures) {
    return instances.isEmpty() || world.rig(node) != null
        ? null
        : instances.get(signatures.ofInstance(world, node));
  }

  /** A lamp that it does not hold is lit live. */
  public boolean holds(Lights.Placed lamp) {
    return lamps.contains(Signatures.ofLamp(lamp));
  }
}
