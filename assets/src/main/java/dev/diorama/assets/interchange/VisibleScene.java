package dev.diorama.assets.interchange;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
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
import java.util.stream.Stream;

/** What a model's default scene uses. The plain formats hold that scene and nothing else. */
public final class VisibleScene {
  private final Model model;
  private final Map<Integer, List<Primitive>> meshes = new TreeMap<>();
  private final Map<Integer, Material> materials = new TreeMap<>();
  private int nodeCount;

  public VisibleScene(Model model) {
    this.model = model;
    BitSet used = new BitSet();
    Nodes nodes = model.nodes();
    nodes.descend(
        model.roots(),
        node -> {
          nodeCount++;
          if (nodes.mesh(node) >= 0) {
            used.set(nodes.mesh(node));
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

  /** By id, the primitives that have vertices. */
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

  /** A material's map, unless its image is missing. */
  public Optional<TextureRef> map(Material material, Channel channel) {
    return Optional.ofNullable(material.map(channel))
        .filter(map -> model.image(map.image()).bytes() != null);
  }

  /** An image that is not missing, as a PNG or JPEG file. */
  public Blob universalImage(int id) {
    Blob bytes = Objects.requireNonNull(model.image(id).bytes());
    return ImageFormat.of(bytes).filter(ImageFormat::isUniversal).isPresent()
        ? bytes
        : Images.encodePng(pixels(id));
  }

  public Pixels pixels(int id) {
    Image image = model.image(id);
    return Refusal.saidOf(
        image.description(), () -> Images.decode(Objects.requireNonNull(image.bytes())));
  }

  /**
   * Visits the scene's nodes as {@link WorldTransformWalk#walk} does, and reports how far it has
   * come.
   */
  public void walk(Progress progress, WorldTransformWalk.Visitor visitor) {
    int[] visited = {0};
    WorldTransformWalk.walk(
        model.nodes(),
        model.roots(),
        (node, world) -> {
          if (visited[0]++ % 256 == 0) {
            progress.reached(visited[0] / (double) nodeCount);
          }
          visitor.visit(node, world);
        });
  }

  int nodeCount() {
    return nodeCount;
  }
}
