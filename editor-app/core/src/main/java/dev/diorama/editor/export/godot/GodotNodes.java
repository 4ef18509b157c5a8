package dev.diorama.editor.export.godot;

import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * Splits what one Godot node cannot be. It is a mesh, a camera or a light, and never two of them;
 * the last two take the scale from their children; and a mesh has at most 256 surfaces. Godot also
 * loses {@code KHR_node_visibility} on bones, on their children, and on skinned meshes, which it
 * moves.
 */
final class GodotNodes {
  static final int MAX_SURFACES = 256;

  /** A node's visibility with that of its ancestors, where Godot may not pass it down. */
  private record Visibility(boolean atRest, boolean animated) {
    static final Visibility ALWAYS = new Visibility(true, false);
    static final Visibility NEVER = new Visibility(false, false);

    boolean isLimited() {
      return !equals(ALWAYS);
    }
  }

  private final Model model;
  private final Omissions omissions = new Omissions();
  private final Nodes nodes;
  private final ModelEditor result;
  private final NodesEditor editor;

  /** The joints, and the nodes between them, of which Godot makes bones too. */
  private final BitSet bones;

  /** The parts of each mesh that has too many surfaces. */
  private final Map<Integer, List<Integer>> meshParts = new HashMap<>();

  /** For each node whose mesh has moved or been cut up, the nodes that have it now. */
  private final Map<Integer, List<Integer>> meshNodes = new HashMap<>();

  /** The joints and their ancestors. */
  private final BitSet aboveJoints;

  private GodotNodes(Model model) {
    this.model = model;
    nodes = model.nodes();
    result = model.edit();
    editor = result.nodes();
    bones = model.namedBy(Kind.SKIN);
    aboveJoints = nodes.withAncestors(bones);
    nodes.descend(
        model.roots(),
        node -> {
          if (aboveJoints.get(node) && isBone(nodes.parent(node))) {
            bones.set(node);
          }
          return aboveJoints.get(node);
        });
  }

  static Model split(Model model, Consumer<String> warnings) {
    GodotNodes split = new GodotNodes(model);
    model.table(Kind.MESH).ids().forEach(split::splitMesh);
    split.splitNodes();
    split.retargetMorphs();
    split.omissions.report(warnings);
    return split.result.build();
  }

  private void splitNodes() {
    AnimatedProperties animated = new AnimatedProperties(model);
    Column.Editor<Visibility> inherited = Column.<Visibility>empty().edit();
    IdentityMemo<JsonObject, Boolean> hasAttachment =
        new IdentityMemo<>(rest -> rest.has("camera") || Light.idIn(rest) >= 0);
    nodes.descend(
        model.roots(),
        node -> {
          Visibility above =
              Objects.requireNonNullElse(inherited.get(nodes.parent(node)), Visibility.ALWAYS);
          Visibility visibility = visibility(node, above, animated);
          inherited.set(node, visibility.isLimited() ? visibility : null);
          if (visibility.isLimited()
              || hasAttachment.apply(nodes.rest(node))
              || (nodes.mesh(node) >= 0 && isPhysical(nodes.rest(node)))
              || (!meshParts.isEmpty() && meshParts.containsKey(nodes.mesh(node)))) {
            splitNode(node, visibility);
          }
          return true;
        });
  }

  private Visibility visibility(int node, Visibility above, AnimatedProperties animated) {
    JsonObject rest = nodes.rest(node);
    if (above.equals(Visibility.NEVER) || rest.isEmpty()) {
      return above;
    }
    if (!animated.has(Kind.NODE, node, NodeVisibility.EXTENSION)) {
      return NodeVisibility.isVisible(rest) ? above : Visibility.NEVER;
    }
    // A node above a skeleton shows and hides all of it, in Godot too.
    boolean holdsSkeleton = aboveJoints.get(node) && !isBone(node);
    return holdsSkeleton
        ? above
        : new Visibility(above.atRest() && NodeVisibility.isVisible(rest), true);
  }

  private static boolean isPhysical(JsonObject rest) {
    return rest.object("extensions").has(PhysicsShapes.BODY);
  }

  private boolean isBone(int node) {
    return node >= 0 && bones.get(node);
  }

  private void splitMesh(int mesh) {
    JsonObject json = model.field(Kind.MESH, mesh).object();
    if (json.get("primitives") instanceof Json.Array(List<Json> all) && all.size() > MAX_SURFACES) {
      List<JsonObject> parts =
          all.stream()
              .gather(Gatherers.windowFixed(MAX_SURFACES))
              .map(some -> json.with("primitives", new Json.Array(some)))
              .toList();
      result.set(Kind.MESH, mesh, new Entry(parts.getFirst()));
      meshParts.put(
          mesh,
          Stream.concat(
                  Stream.of(mesh), parts.stream().skip(1).map(part -> result.add(Kind.MESH, part)))
              .toList());
    }
  }

  private void splitNode(int node, Visibility visibility) {
    boolean hidden = visibility.isLimited();
    JsonObject rest = nodes.rest(node);
    int mesh = nodes.mesh(node);
    boolean skinned = rest.has("skin");
    boolean physical = isPhysical(rest);
    boolean occupied = mesh >= 0 || physical || !nodes.children(node).isEmpty();
    int light = Light.idIn(rest);
    if (light >= 0 && (occupied || rest.has("camera") || isBone(node))) {
      addChild(node, "_light", -1, Light.attach(JsonObject.EMPTY, light), visibility);
      rest = GodotExtensions.with(rest, Light.EXTENSION, null);
    }
    if (rest.has("camera") && (occupied || light >= 0)) {
      addChild(
          node,
          "_camera",
          -1,
          JsonObject.EMPTY.with("camera", rest.get("camera")),
          Visibility.ALWAYS);
      rest = rest.without("camera");
    }
    if (mesh >= 0
        && (physical
            || meshParts.containsKey(mesh)
            || (hidden && (isBone(node) || (skinned && !editor.children(node).isEmpty()))))) {
      JsonObject skin = JsonObject.EMPTY.with("skin", rest.get("skin"));
      meshNodes.put(
          node,
          meshParts.getOrDefault(mesh, List.of(mesh)).stream()
              .map(part -> addChild(node, "_mesh", part, skin, visibility))
              .toList());
      editor.setMesh(node, -1);
      rest = rest.without("skin");
    }
    editor.setRest(
        node, isBone(node) ? rest : keepVisibility(node, nodes.name(node), rest, visibility));
  }

  private int addChild(
      int parent, String suffix, int mesh, JsonObject rest, Visibility visibility) {
    int child = editor.add();
    editor.setName(child, nodes.name(parent) + suffix);
    editor.setMesh(child, mesh);
    editor.setChildren(parent, editor.children(parent).plus(child));
    editor.setRest(child, keepVisibility(child, nodes.name(parent) + suffix, rest, visibility));
    return child;
  }

  /** The node's JSON, with a visibility of its own if Godot would not let it inherit one. */
  private JsonObject keepVisibility(int node, String name, JsonObject rest, Visibility visibility) {
    if (!visibility.isLimited() || !(rest.has("skin") || isBone(editor.parent(node)))) {
      return rest;
    }
    detachFromBone(node, name);
    if (visibility.animated()) {
      omissions.add(
          "Godot imports no animation of visibility within a skeleton, so it is left out", name);
    }
    return NodeVisibility.with(rest, visibility.atRest());
  }

  /** Puts an empty node between a node and its parent, if that is a bone. */
  private void detachFromBone(int node, String name) {
    int parent = editor.parent(node);
    if (isBone(parent)) {
      int between = editor.add();
      editor.setName(between, name + "_holder");
      editor.setChildren(
          parent,
          Ids.of(editor.children(parent).stream().map(child -> child == node ? between : child)));
      editor.setChildren(between, Ids.of(node));
    }
  }

  private void retargetMorphs() {
    if (meshNodes.isEmpty()) {
      return;
    }
    for (int id : model.table(Kind.ANIMATION).ids().toArray()) {
      JsonCursor animation = model.field(Kind.ANIMATION, id);
      Json channels =
          Json.array(animation.get("channels").elements().stream().flatMap(this::retargeted));
      result.set(Kind.ANIMATION, id, new Entry(animation.object().with("channels", channels)));
    }
  }

  private Stream<JsonObject> retargeted(JsonCursor channel) {
    return ChannelTarget.of(channel)
        .filter(target -> target.property() == AnimationClip.Property.WEIGHTS)
        .map(target -> meshNodes.get(target.node()))
        .map(moved ->
            moved.stream()
                .map(node ->
                    channel
                        .object()
                        .with(
                            "target", JsonObject.EMPTY.with("node", node).with("path", "weights"))))
        .orElse(Stream.of(channel.object()));
  }
}
