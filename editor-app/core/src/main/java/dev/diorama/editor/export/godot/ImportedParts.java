package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.ExtrasValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4x3d;

/**
 * The subtrees that a scene leaves to Godot's glTF importer, each as a {@code .glb} that it
 * instances: what is animated, skinned or morphed, and what asks for physics of its own. Copies of
 * a model share one file.
 */
final class ImportedParts {
  /** A channel that animates a node. The copies of a model have the same ones. */
  private record Track(int animation, int sampler, AnimationClip.Property property) {}

  private final Model model;
  private final Map<Integer, List<Track>> tracks = new HashMap<>();
  private final BitSet roots = new BitSet();
  private final BitSet moving;
  private final Map<List<Object>, GodotValue.External> files = new HashMap<>();

  /** {@code whole} leads from a node to the root of the placed model that it is in. */
  ImportedParts(Model model, IntUnaryOperator whole) {
    this.model = model;
    Nodes nodes = model.nodes();
    moving = model.namedBy(Kind.ANIMATION);
    model.table(Kind.ANIMATION).ids().forEach(this::addTracks);
    AnimatedProperties animated = new AnimatedProperties(model);
    BitSet special = (BitSet) moving.clone();
    BitSet meshes =
        model
            .table(Kind.MESH)
            .ids()
            .filter(id ->
                MorphTargets.areIn(model.field(Kind.MESH, id))
                    || model.primitives(id).size() > GodotNodes.MAX_SURFACES
                    || animated.usesAny(Kind.MESH, model.field(Kind.MESH, id).object()))
            .collect(BitSet::new, BitSet::set, BitSet::or);
    for (int node = 0; node < nodes.size(); node++) {
      int skin = nodes.link(node, "skin");
      if (skin >= 0) {
        special.set(
            commonAncestor(
                node, References.to(Kind.NODE, Kind.SKIN, model.field(Kind.SKIN, skin).object())));
      } else if ((nodes.mesh(node) >= 0 && meshes.get(nodes.mesh(node)))
          || animated.usesAny(Kind.NODE, nodes.rest(node))
          || !GodotNames.hint(nodes, node).isEmpty()
          || nodes.rest(node).object("extensions").has(PhysicsShapes.BODY)) {
        special.set(node);
      }
    }
    nodes
        .tops(special.stream().map(whole).collect(BitSet::new, BitSet::set, BitSet::or))
        .forEach(roots::set);
  }

  private void addTracks(int animation) {
    for (JsonCursor channel : model.field(Kind.ANIMATION, animation).get("channels").elements()) {
      int sampler = channel.get("sampler").natural();
      ChannelTarget.of(channel)
          .ifPresent(target ->
              tracks
                  .computeIfAbsent(target.node(), _ -> new ArrayList<>())
                  .add(new Track(animation, sampler, target.property())));
    }
  }

  /**
   * The model with one root over all its skinned meshes and their joints, for those that have none
   * in common.
   */
  static Model withCommonRoots(Model model) {
    Nodes nodes = model.nodes();
    BitSet apart = new BitSet();
    nodes.descend(
        model.roots(),
        node -> {
          if (nodes.link(node, "skin") >= 0) {
            BitSet members =
                References.to(
                        Kind.NODE,
                        Kind.SKIN,
                        model.field(Kind.SKIN, nodes.link(node, "skin")).object())
                    .plus(node)
                    .stream()
                    .collect(BitSet::new, BitSet::set, BitSet::or);
            Ids tops = nodes.tops(nodes.withAncestors(members));
            if (tops.size() > 1) {
              tops.forEach(apart::set);
            }
          }
          return true;
        });
    ModelEditor out = model.edit();
    Ids kept = Ids.of(model.roots().stream().filter(root -> !apart.get(root)));
    if (!apart.isEmpty()) {
      int group = out.nodes().add();
      out.nodes().setName(group, "skinned");
      out.nodes().setChildren(group, Ids.of(apart.stream()));
      kept = kept.plus(group);
    }
    out.scenes().clear();
    out.scenes().add(new Scene(kept));
    out.setDefaultScene(0);
    return out.build();
  }

  private int commonAncestor(int node, Ids others) {
    int above = node;
    for (int i = 0; i < others.size(); i++) {
      while (model.nodes().parent(above) >= 0 && !model.nodes().isWithin(others.get(i), above)) {
        above = model.nodes().parent(above);
      }
    }
    return above;
  }

  boolean isRoot(int node) {
    return roots.get(node);
  }

  /**
   * Whether a clip moves the root itself, whose transform then lies in the file and not on its
   * instance.
   */
  boolean holdsTransform(int root) {
    return moving.get(root);
  }

  GodotValue.External file(
      int root, String name, String variant, ResourceFolder folder, Consumer<String> warnings) {
    Nodes nodes = model.nodes();
    BitSet members = new BitSet();
    List<Object> sharingKey = new ArrayList<>();
    nodes.descend(
        Ids.of(root),
        node -> {
          members.set(node);
          // Copies have skins of their own, and their roots' properties go on their instances.
          sharingKey.add(
              List.of(
                  nodes.mesh(node),
                  nodes.children(node).size(),
                  moving.get(node),
                  tracks.getOrDefault(node, List.of()),
                  ownJson(node, root).without("skin"),
                  node == root ? name : nodes.name(node),
                  node == root && !holdsTransform(root)
                      ? ""
                      : nodes.local(node, new Matrix4x3d())));
          return true;
        });
    return files.computeIfAbsent(
        sharingKey,
        _ -> {
          ModelEditor alone = model.edit();
          if (nodes.parent(root) >= 0) {
            alone.nodes().setChildren(nodes.parent(root), Ids.EMPTY);
          }
          if (!holdsTransform(root)) {
            alone.nodes().copyTransform(root, Nodes.EMPTY, 0);
          }
          alone.nodes().setName(root, name);
          alone.nodes().setRest(root, ownJson(root, root));
          alone.scenes().set(0, new Scene(Ids.of(root)));
          Model part =
              ModelExtractor.of(
                      alone.build(),
                      members,
                      Map.of(Kind.ANIMATION, Ids.of(model.table(Kind.ANIMATION).ids())),
                      Map.of())
                  .model();
          return folder.add(
              "PackedScene",
              "models",
              new ResourceFolder.NewFile(
                  name,
                  false,
                  "glb",
                  glb(GodotConverter.prepare(part, variant, warnings, Progress.NONE))));
        });
  }

  private JsonObject ownJson(int node, int root) {
    JsonObject json = model.nodes().rest(node);
    return node != root
        ? json
        : json.update(
            "extras",
            extras ->
                extras.without(
                    ExtrasValue.properties(json).stream()
                        .filter(key -> !key.equals(GodotNames.HINT_PROPERTY.key()))
                        .toArray(String[]::new)));
  }

  private static Blob glb(Model model) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      GltfWriter.glb(model).writeTo(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Blob.of(bytes.toByteArray());
  }
}
