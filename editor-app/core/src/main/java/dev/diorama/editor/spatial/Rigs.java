package dev.diorama.editor.spatial;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Counterparts;
import dev.diorama.editor.document.Document;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Rig} of each node that has one. Moving nodes leaves them as they are, and a document
 * with no skin and no morph target pays nothing. What is malformed is left undeformed, with a
 * warning.
 */
final class Rigs {
  static final Rigs NONE = new Rigs(Document.empty(), new EntryCache<>(), new BitSet());

  private final Document document;
  private final EntryCache<List<Deformation>> deformations;
  private final BitSet morphing;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Column<Rig> rigs;

  private Rigs(Document document, EntryCache<List<Deformation>> deformations, BitSet morphing) {
    this.document = document;
    this.deformations = deformations;
    this.morphing = morphing;
    rigs = new RigBuilder().all();
  }

  Rigs update(Document next) {
    if (inputs(next).equals(inputs(document))) {
      return this;
    }
    var meshes = next.model().table(Kind.MESH);
    BitSet nowMorphing = (BitSet) morphing.clone();
    document
        .model()
        .table(Kind.MESH)
        .entries()
        .forEachChange(meshes.entries(), mesh -> nowMorphing.set(mesh, hasTargets(next, mesh)));
    return new Rigs(next, deformations.update(meshes), nowMorphing);
  }

  Column<Rig> byNode() {
    return rigs;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Columns are equal only if they are the same. */
  private static List<Object> inputs(Document document) {
    Nodes nodes = document.nodes();
    Model model = document.model();
    return List.of(
        nodes.parents(),
        nodes.meshes(),
        nodes.rests(),
        document.origins(),
        model.table(Kind.MESH),
        model.table(Kind.SKIN));
  }

  private static boolean hasTargets(Document document, int mesh) {
    return document.model().primitives(mesh).stream()
        .anyMatch(primitive -> primitive.get("targets").exists());
  }

  /** One pass over the nodes, and what they share during it. */
  private final class RigBuilder {
    private record SkinInstance(int skin, int placement) {}

    private final Model model = document.model();
    private final Nodes nodes = document.nodes();
    private final Counterparts counterparts =
        new Counterparts(document, document.model().namedBy(Kind.SKIN));
    private final Map<Integer, Skin> skins = new HashMap<>();
    private final Map<SkinInstance, Skeleton> skeletons = new HashMap<>();
    private final BitSet malformedMeshes = new BitSet();
    private final Map<Integer, Integer> depths = new HashMap<>(Map.of(-1, 0));
    private final Map<Integer, float[]> meshWeights = new HashMap<>();

    Column<Rig> all() {
      BitSet deformed = new BitSet();
      if (model.size(Kind.SKIN) > 0) {
        nodes.rests().forEachRow(node -> deformed.set(node, nodes.link(node, "skin") >= 0));
      }
      if (!morphing.isEmpty()) {
        nodes
            .meshes()
            .forEachChange(
                IntColumn.NONE,
                node -> deformed.set(node, deformed.get(node) || morphing.get(nodes.mesh(node))));
      }
      Column.Editor<Rig> made = Column.<Rig>empty().edit();
      // Deleted nodes get theirs too, since an undo can bring one back with no input changed.
      deformed.stream()
          .filter(node -> model.table(Kind.MESH).has(nodes.mesh(node)))
          .forEach(node -> made.set(node, rig(node)));
      return made.build();
    }

    private @Nullable Rig rig(int node) {
      int mesh = nodes.mesh(node);
      if (malformedMeshes.get(mesh)) {
        return null;
      }
      List<Deformation> parts = attempt(() -> deformations.get(mesh, this::deformations));
      if (parts == null) {
        malformedMeshes.set(mesh);
        return null;
      }
      float[] weights = attempt(() -> weights(node, mesh));
      Skeleton skeleton = attempt(() -> skeleton(node, parts));
      return skeleton == null && !morphing.get(mesh)
          ? null
          : new Rig(node, parts, skeleton, weights == null ? new float[0] : weights);
    }

    private List<Deformation> deformations(int mesh) {
      return model.primitives(mesh).stream()
          .map(primitive -> new Deformation(primitive, model::accessor))
          .toList();
    }

    private float[] weights(int node, int mesh) {
      JsonCursor own = JsonCursor.of("nodes", node, nodes.rest(node)).get("weights");
      return own.exists()
          ? numbers(own)
          : meshWeights.computeIfAbsent(
              mesh, _ -> numbers(model.field(Kind.MESH, mesh).get("weights")));
    }

    private static float[] numbers(JsonCursor list) {
      return list.numbers(new float[list.elements().size()]);
    }

    /** 1 for a root, and 0 for its parent, -1. */
    private int depth(int node) {
      IntList unknown = new IntList();
      int above = node;
      for (; !depths.containsKey(above); above = nodes.parent(above)) {
        unknown.add(above);
      }
      int depth = depths.get(above);
      while (!unknown.isEmpty()) {
        depths.put(unknown.removeLast(), ++depth);
      }
      return depth;
    }

    private @Nullable Skeleton skeleton(int node, List<Deformation> parts) {
      int id = nodes.link(node, "skin");
      int needed = parts.stream().mapToInt(part -> part.influences().jointCount()).max().orElse(0);
      if (!model.table(Kind.SKIN).has(id) || needed == 0) {
        return null;
      }
      JsonCursor json = model.field(Kind.SKIN, id);
      Skin skin = skins.computeIfAbsent(id, _ -> Skin.of(json, model::accessor));
      if (needed > skin.joints().size()) {
        throw json.get("joints")
            .refusal("but meshes[%d] names joint %d".formatted(nodes.mesh(node), needed - 1));
      }
      int placement = document.placements().get(node);
      return skeletons.computeIfAbsent(
          new SkinInstance(id, placement),
          _ ->
              new Skeleton(
                  nodes,
                  this::depth,
                  Ids.of(skin.joints().stream().map(joint -> counterparts.near(joint, placement))),
                  skin.inverseBinds()));
    }

    private <T> @Nullable T attempt(Supplier<@Nullable T> reading) {
      try {
        return reading.get();
      } catch (Refusal e) {
        warnings.add("A mesh is drawn in its rest pose: " + e.getMessage());
        return null;
      }
    }
  }
}
