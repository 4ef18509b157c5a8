package dev.diorama.assets.interchange;

import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The visible nodes of a model's default scene, and the meshes and materials that they use. */
public final class VisibleScene {

  private final Model model;
  private final BitSet visible = new BitSet();
  private final Map<Integer, List<Primitive>> meshes = new TreeMap<>();
  private final Map<Integer, Material> materials = new TreeMap<>();
  private int hiddenCount;

  public VisibleScene(Model model) {
    this.model = model;
    BitSet used = new BitSet();
    Nodes nodes = model.nodes();
    nodes.descend(
        model.roots(),
        node -> {
          int parent = nodes.parent(node);
          if (!NodeVisibility.isVisible(nodes.rest(node))
              || (hiddenCount > 0 && parent >= 0 && !visible.get(parent))) {
            hiddenCount++;
          } else {
            visible.set(node);
            if (nodes.mesh(node) >= 0) {
              used.set(nodes.mesh(node));
            }
          }
          return true;
        });
    used.stream().forEach(id -> meshes.put(id, drawn(model.mesh(id))));
    primitives().forEach(p -> materials.computeIfAbsent(p.material(), model::material));
  }

  private static List<Primitive> drawn(List<Primitive> mesh) {
    return mesh.stream().filter(primitive -> primitive.shape().vertexCount() > 0).toList();
  }

  public Model model() {
    return model;
  }

  public IntStream nodes() {
    return visible.stream();
  }

  public boolean isVisible(int node) {
    return visible.get(node);
  }

  /** How many of the scene's nodes are hidden, by themselves or by an ancestor. */
  int hiddenCount() {
    return hiddenCount;
  }

  /** By id, the primitives that have vertices, in their bind pose. See {@link PoseBaker}. */
  public Map<Integer, List<Primitive>> meshes() {
    return meshes;
  }

  public Stream<Primitive> primitives() {
    return meshes.values().stream().flatMap(List::stream);
  }

  /** By id, where -1 is glTF's default material. */
  public Map<Integer, Material> materials() {
    return materials;
  }

  public Material material(Primitive primitive) {
    return Objects.requireNonNull(materials.get(primitive.material()));
  }

  /** A material's name; {@code otherwise} if it has none. */
  public String materialName(int id, String otherwise) {
    String name = model.field(Kind.MATERIAL, id).object().text("name");
    return name.isEmpty() ? otherwise : name;
  }

  /**
   * A material's map, unless its image is missing or the material is unlit and does not read it.
   */
  public Optional<TextureRef> map(Material material, Channel channel) {
    return Optional.ofNullable(material.map(channel))
        .filter(map -> model.image(map.image()).bytes() != null)
        .filter(_ -> !material.unlit() || channel == Channel.BASE_COLOR);
  }

  /**
   * Visits the visible nodes as {@link WorldTransformWalk#walk} does, and reports how far it has
   * come.
   */
  public void walk(Progress progress, WorldTransformWalk.Visitor visitor) {
    int[] visited = {0};
    double count = visible.cardinality();
    WorldTransformWalk.walk(
        model.nodes(),
        model.roots(),
        (node, world) -> {
          if (visible.get(node)) {
            if (visited[0]++ % 256 == 0) {
              progress.reached(visited[0] / count);
            }
            visitor.visit(node, world);
          }
        });
  }
}
