package dev.diorama.editor.feature.bake;

import dev.diorama.assets.Blob;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Appearance;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.Slice;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The static geometry and lights that are baked: the shown scene without what moves, and without
 * its old bake. It has what an export has, so a roof that is only hidden in the editor still casts
 * its shadow.
 */
public record StaticScene(World world) {
  public static StaticScene of(World shown) {
    Document document = shown.document();
    Draft draft = new Draft(document, Selection.EMPTY);
    Bake.COMPONENT.set(draft, 0, null);
    new Slice(null).apply(draft);
    for (Flag flag : List.of(Flag.HIDDEN, Flag.SET_ASIDE)) {
      document.having(flag).stream().forEach(node -> draft.set(flag, node, false));
    }
    IntConsumer leaveOut = node -> draft.set(Flag.HIDDEN, node, true);
    document.having(Flag.NOT_EXPORTED).stream().forEach(leaveOut);
    BakeFeature.MOVES.column(document).forEachRow(leaveOut);
    shown.deformedSince(World.EMPTY).stream().forEach(leaveOut);
    World whole = shown.atRest();
    AnimationEvaluator.NONE.update(whole).animatedNodes().forEach(leaveOut);
    return new StaticScene(whole.update(draft.build()));
  }

  /** The nodes with a mesh. */
  public IntStream instances() {
    Nodes nodes = world.document().nodes();
    return IntStream.range(0, nodes.size())
        .filter(node -> nodes.mesh(node) >= 0 && world.isShown(node));
  }

  /** All lights but the first directional one, which is the sun. */
  public List<Lights.Placed> lamps() {
    List<Lights.Placed> lamps = new ArrayList<>(new Lights().in(world));
    lamps.stream()
        .filter(lamp -> lamp.light().type() == Light.Type.DIRECTIONAL)
        .findFirst()
        .ifPresent(lamps::remove);
    return lamps;
  }

  /**
   * A hash of all that the light depends on, which neither the order of the nodes nor saving
   * changes.
   */
  public long fingerprint() {
    Document document = world.document();
    Signatures signatures = new Signatures();
    IntFunction<Long> materials =
        Appearance.memo(document, each -> hashOf(document.parts(each.mesh(), each.look())));
    long sum =
        instances()
            .mapToLong(
                node -> Keys.derive(signatures.ofInstance(world, node), materials.apply(node)))
            .sum();
    sum += new Lights().in(world).stream().mapToLong(Signatures::ofLamp).sum();
    Environment.SkyImage panorama = Environment.PANORAMA.get(document, 0);
    Environment sky = Environment.of(document);
    return Signatures.mix(
        sum + (panorama == null ? 0 : panorama.bytes().hash().hashCode()),
        sky.sunAzimuth(),
        sky.sunElevation(),
        sky.sunStrength(),
        sky.skyStrength(),
        sky.skyTurn());
  }

  /** An image counts by its bytes, since its id changes when a project is opened. */
  private long hashOf(List<DrawnPrimitive> primitives) {
    long hash = 0;
    for (DrawnPrimitive primitive : primitives) {
      Material m = primitive.material();
      hash =
          Keys.derive(
              hash,
              List.of(
                      m.baseColor(),
                      m.metallic(),
                      m.roughness(),
                      m.emission(),
                      m.alphaMode(),
                      m.alphaCutoff(),
                      m.doubleSided(),
                      m.unlit(),
                      m.layers())
                  .toString()
                  .hashCode());
      for (var map : new TreeMap<>(m.maps()).entrySet()) {
        hash =
            Keys.derive(
                hash,
                List.of(map.getKey(), map.getValue().transform(), hashOf(map.getValue().image()))
                    .toString()
                    .hashCode());
      }
      HeightBlend blend = primitive.blend();
      if (blend != null) {
        hash =
            Keys.derive(
                hash,
                List.of(
                        blend.base().tint(),
                        blend.other().tint(),
                        hashOf(blend.other().image()),
                        blend.share())
                    .toString()
                    .hashCode());
      }
    }
    return hash;
  }

  private String hashOf(int image) {
    Blob bytes = image < 0 ? null : world.document().model().image(image).bytes();
    return bytes == null ? "" : bytes.hash();
  }
}
