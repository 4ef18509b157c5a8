package dev.diorama.render.pass;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * The shadow atlas of the lamps: a pool of cached maps, each sized by its lamp's share of the
 * picture. The sizes follow from the camera alone, so that a picture does not depend on the frames
 * before it.
 */
final class LampShadowPass implements GpuResource {
  /** Only so many lamps cast shadows: those with the largest share of the picture. */
  private static final int MAX_LAMPS = 256;

  /**
   * A smaller picture gets the maps of one this high, since light leaks by the width of a texel.
   */
  private static final int MIN_HEIGHT = 720;

  private static final int MIN_SIDE = 32;
  private static final int MAX_SIDE = 2048;

  /**
   * The texels of the maps in use: so many for each pixel, within these bounds. As many again are
   * kept for later.
   */
  private static final int TEXELS_PER_PIXEL = 16;

  private static final int MIN_TEXELS = 1 << 22;
  private static final int MAX_TEXELS = 1 << 26;

  /** A lamp's size on the screen is that of the sphere in which it adds this share of white. */
  private static final float NOTABLE_LIGHT = 1f / 16;

  /** {@code pixels} is the side that a face would ideally have. */
  private record Caster(int index, ShadowCube cube, float pixels) {
    int side(float scale) {
      return Math.clamp(Integer.highestOneBit((int) (pixels * scale)), MIN_SIDE, MAX_SIDE);
    }

    long texels(float scale) {
      return (cube.isNarrow() ? 1L : ShadowCube.FACES) * side(scale) * side(scale);
    }
  }

  private final VisibilityPass visibility;
  private final ShadowMapCache maps;
  private final GrowableBuffer faceTable;
  private final GrowableBuffer table;

  LampShadowPass(Gpu gpu, VisibilityPass visibility) {

    this.visibility = visibility;
    maps = new ShadowMapCache(gpu);
    faceTable = new GrowableBuffer(gpu);
    table = new GrowableBuffer(gpu);
  }

  /**
   * Draws what is stale of these lights' maps, and returns the address of a table with a row for
   * each light.
   */
  long record(
      GpuScene scene,
      View view,
      FrameData frame,
      List<Lighting.PunctualLight> lights,
      float exposure) {
    maps.invalidate(scene.changes());
    if (lights.isEmpty()) {
      return 0;
    }
    var rows = new ArrayList<>(Collections.nCopies(lights.size(), ShadowCube.LampShadow.NONE));
    List<Caster> casters =
        view.shadowed() ? castersAmong(lights, view, frame, exposure) : List.of();
    if (!casters.isEmpty()) {
      int budget =
          Math.clamp(
              (long) TEXELS_PER_PIXEL * view.width() * view.height(), MIN_TEXELS, MAX_TEXELS);
      float scale = scaleWithin(budget, casters);
      long addresses = faceTable.fill(drawFaces(scene, frame, casters, scale, budget)).address();
      for (int i = 0; i < casters.size(); i++) {
        Caster caster = casters.get(i);
        rows.set(
            caster.index(),
            caster
                .cube()
                .entry(addresses + (long) Long.BYTES * ShadowCube.FACES * i, caster.side(scale)));
      }
    }
    return table.fill(rows).address();
  }

  @Override
  public void close() {
    maps.close();
    faceTable.close();
    table.close();
  }

  /** Returns the address of each caster's six maps, or 0, as pairs of words. */
  private int[] drawFaces(
      GpuScene scene, FrameData frame, List<Caster> casters, float scale, long spareTexels) {
    List<ShadowMap.Key> keys = new ArrayList<>();
    IntList slots = new IntList();
    for (int i = 0; i < casters.size(); i++) {
      Caster caster = casters.get(i);
      for (int face : caster.cube().facesSeen(frame)) {
        keys.add(caster.cube().key(face, caster.side(scale)));
        slots.add(i * ShadowCube.FACES + face);
      }
    }
    int[] words = new int[2 * ShadowCube.FACES * casters.size()];
    List<ShadowMap> used = maps.retain(keys, spareTexels);
    for (int i = 0; i < used.size(); i++) {
      used.get(i).update(scene, visibility);
      MemorySegment.ofArray(words)
          .setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, slots.get(i), used.get(i).address());
    }
    return words;
  }

  private static List<Caster> castersAmong(
      List<Lighting.PunctualLight> lights, View view, FrameData frame, float exposure) {
    int height = Math.max(view.height(), MIN_HEIGHT);
    float pixelsPerUnit = height / 2f * frame.toClip().getRow(1, new Vector3f()).length();
    return IntStream.range(0, lights.size())
        .filter(index ->
            lights.get(index).light().castsShadows()
                && lights.get(index).light().type() != Light.Type.DIRECTIONAL)
        .mapToObj(index -> {
          Lighting.PunctualLight lamp = lights.get(index);
          float reach = lamp.light().reach(exposure);
          float radius = Math.min(reach, lamp.light().distanceAt(NOTABLE_LIGHT, exposure));
          float distance =
              view.lens() instanceof Lens.Perspective
                  ? Math.max(lamp.position().distance(frame.eye()), radius)
                  : 1;
          var cube = new ShadowCube(lamp, reach);
          return new Caster(
              index,
              cube,
              Math.min(radius / distance * pixelsPerUnit, height)
                  * (cube.isNarrow() ? 1.5f : 0.75f));
        })
        .sorted(Comparator.comparingDouble(Caster::pixels).reversed())
        .limit(MAX_LAMPS)
        .toList();
  }

  /** The largest power of two, up to 1, by which all sides fit a budget of texels. */
  private static float scaleWithin(int budget, List<Caster> casters) {
    for (float scale = 1; ; scale /= 2) {
      float tried = scale;
      if (casters.stream().mapToLong(caster -> caster.texels(tried)).sum() <= budget) {
        return scale;
      }
    }
  }
}
