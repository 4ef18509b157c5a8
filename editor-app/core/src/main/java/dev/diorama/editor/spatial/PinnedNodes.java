package dev.diorama.editor.spatial;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Role;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/**
 * The nodes of a world that stand for something with no surface to click: lights, cameras,
 * emitters, markers and volumes. Each call looks only at the nodes that changed since the last. For
 * one thread.
 */
public final class PinnedNodes {
  private final BitSet all = new BitSet();
  private Nodes nodes = Nodes.EMPTY;

  public PinnedNodes() {}

  /** Those that are shown. */
  public IntStream in(World world) {
    Nodes next = world.document().nodes();
    nodes
        .rests()
        .forEachChange(
            next.rests(), PinnedNodes::hasPin, node -> all.set(node, hasPin(next.rest(node))));
    nodes = next;
    return all.stream().filter(world::isShown);
  }

  /** Those that are seen within a rectangle of the picture. */
  public IntStream within(World world, Projection view, Vector2dc from, Vector2dc to) {
    SelectionFrustum frustum = new SelectionFrustum(view, from, to);
    return in(world)
        .filter(node -> frustum.holdsMiddleOf(Bounds.of(world.origin(node, new Vector3d()))));
  }

  private static boolean hasPin(JsonObject node) {
    return Light.idIn(node) >= 0
        || JsonCursor.of("", node).get("camera").exists()
        || Emitter.in(JsonCursor.of("", node)).exists()
        || Role.MARKER.isOf(node)
        || Role.VOLUME.isOf(node);
  }
}
