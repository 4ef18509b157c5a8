package dev.diorama.render.scene;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.render.vk.Transfers;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4i;
import org.joml.Vector4ic;
import org.jspecify.annotations.Nullable;

/**
 * A bake on the GPU: its images as buffers of words, and each node's place in the lightmap. See
 * baked-light.glsl.
 */
public final class BakeBuffers implements GpuResource {
  record BakedRoom(Vector3fc eye, Vector3fc low, Vector3fc high) implements ShaderStruct {}

  record BakeData(
      long ambient,
      long direct,
      long direction,
      long sight,
      long probes,
      long reflections,
      long places,
      long rooms,
      Vector2ic atlasSize,
      Vector3fc gridOrigin,
      float gridSpacing,
      Vector4ic gridCounts,
      int placeCount,
      int roomCount,
      int reflectionWidth)
      implements ShaderStruct {}

  private record Loaded(
      BakedLight light, List<GpuBuffer> images, Images.Size atlas, int reflectionWidth) {}

  private final Gpu gpu;
  private final GpuTable places;
  private final GrowableBuffer rooms;
  private final GrowableBuffer header;
  private @Nullable Loaded loaded;
  private Vector3dc origin = new Vector3d();
  private int placeCount = 1;
  private boolean changed;

  BakeBuffers(Gpu gpu) {
    this.gpu = gpu;
    places = new GpuTable(gpu, Integer.BYTES);
    rooms = new GrowableBuffer(gpu);
    header = new GrowableBuffer(gpu);
    // Lavapipe may read a row that is not asked for, so there is always one.
    setPlace(0, -1);
  }

  /**
   * {@code sceneOrigin} is where the scene's origin lies in the world. It refuses a damaged bake,
   * and then has none.
   */
  public void set(@Nullable BakedLight light, Vector3dc sceneOrigin) {
    changed |= !sceneOrigin.equals(origin);
    origin = sceneOrigin;
    if (!Objects.equals(light, loaded == null ? null : loaded.light())) {
      unload();
      loaded = light == null ? null : load(light);
      changed = true;
    }
  }

  /**
   * The texel at which a node's lightmap UVs are 0, with X in the lower half; or -1 to light it by
   * the probes.
   */
  public void setPlace(int node, int place) {
    if (place != -1 || node < placeCount) {
      long at = places.edit(node);
      places.host().set(ValueLayout.JAVA_INT, at, place + 1);
      changed |= node >= placeCount;
      placeCount = Math.max(placeCount, node + 1);
    }
  }

  public boolean isInUse() {
    return loaded != null;
  }

  void flush() {
    places.flush();
    if (changed && loaded != null) {
      BakedLight.Grid grid = loaded.light().grid();
      List<BakedRoom> boxes =
          loaded.light().rooms().stream()
              .map(room ->
                  new BakedRoom(inScene(room.eye()), inScene(room.min()), inScene(room.max())))
              .collect(Collectors.toCollection(ArrayList::new));
      boxes.add(new BakedRoom(new Vector3f(), new Vector3f(), new Vector3f()));
      long[] images = loaded.images().stream().mapToLong(GpuBuffer::address).toArray();
      gpu.commands().barrier();
      header.fill(
          List.of(
              new BakeData(
                  images[0],
                  images[1],
                  images[2],
                  images[3],
                  images[4],
                  images[5],
                  places.address(),
                  rooms.fill(boxes).address(),
                  new Vector2i(loaded.atlas().width(), loaded.atlas().height()),
                  inScene(grid.origin()),
                  (float) grid.spacing(),
                  new Vector4i(grid.countX(), grid.countY(), grid.countZ(), grid.count()),
                  placeCount,
                  boxes.size() - 1,
                  loaded.reflectionWidth())));
      changed = false;
    }
  }

  long address() {
    return header.current().address();
  }

  @Override
  public void close() {
    unload();
    places.close();
    rooms.close();
    header.close();
  }

  private Vector3f inScene(Vector3dc point) {
    return new Vector3f(point.sub(origin, new Vector3d()));
  }

  private Loaded load(BakedLight light) {
    light.check();
    List<Pixels> images = light.images().parallelStream().map(Images::decode).toList();
    List<GpuBuffer> buffers = new ArrayList<>();
    try {
      images.forEach(
          image -> buffers.add(Transfers.upload(gpu, MemorySegment.ofArray(image.rgba()))));
    } catch (Refusal e) {
      buffers.forEach(gpu.timeline()::retire);
      throw e;
    }
    return new Loaded(light, buffers, images.getFirst().size(), images.getLast().width());
  }

  private void unload() {
    if (loaded != null) {
      loaded.images().forEach(gpu.timeline()::retire);
      loaded = null;
    }
  }
}
