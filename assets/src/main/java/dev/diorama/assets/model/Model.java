package dev.diorama.assets.model;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Primitive;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All that a glTF file holds. The typed readings, such as {@link #material}, parse an entry at each
 * call: keep what is needed often, for as long as the entry is the same object.
 *
 * @param scene the index of the default scene, or -1 if the file names none
 * @param root the root object's other members: asset, extras, extensions and their lists
 */
public record Model(
    Nodes nodes, List<Scene> scenes, int scene, Map<Kind, Table> tables, JsonObject root) {
  public static final Model EMPTY =
      new Model(Nodes.EMPTY, List.of(), -1, Map.of(), JsonObject.EMPTY);

  /** The kinds of entries that can name a node. */
  public static final List<Kind> NAMING_NODES =
      List.of(Kind.SKIN, Kind.ANIMATION, Kind.BEHAVIOR_GRAPH);

  public Table table(Kind kind) {
    return tables.getOrDefault(kind, Table.EMPTY);
  }

  /** The number of rows, vacant ones included. */
  public int size(Kind kind) {
    return kind == Kind.NODE ? nodes.size() : table(kind).size();
  }

  /** An entry's JSON, with its place for messages. Absent if there is no such entry. */
  public JsonCursor field(Kind kind, int id) {
    Table table = table(kind);
    return JsonCursor.of(kind.plural(), id, table.has(id) ? table.get(id).json() : null);
  }

  /** What is shown: the default scene, else the first, else every node without a parent. */
  public Ids roots() {
    return scenes.isEmpty()
        ? Ids.of(IntStream.range(0, nodes.size()).filter(node -> nodes.parent(node) < 0))
        : scenes.get(Math.max(scene, 0)).roots();
  }

  /** The nodes that objects of this kind name: skins, animations, or other nodes' extensions. */
  public BitSet namedBy(Kind kind) {
    BitSet named = new BitSet();
    if (kind == Kind.NODE) {
      nodes.forEachDistinctRest(node -> namedBy(node).forEach(named::set));
    }
    table(kind)
        .ids()
        .forEach(
            id -> References.to(Kind.NODE, kind, field(kind, id).object()).forEach(named::set));
    return named;
  }

  /** The nodes that this node's extensions name, such as its levels of detail. */
  public Ids namedBy(int node) {
    JsonObject rest = nodes.rest(node);
    return rest.has("extensions") ? References.to(Kind.NODE, Kind.NODE, rest) : Ids.EMPTY;
  }

  public Accessor.View view(int id) {
    Blob bytes = Objects.requireNonNull(table(Kind.VIEW).get(id).bytes());
    return new Accessor.View(bytes, field(Kind.VIEW, id).get("byteStride").natural(0));
  }

  public Accessor accessor(int id) {
    return Accessor.of(field(Kind.ACCESSOR, id), this::view);
  }

  /** A mesh's primitives; none for -1. */
  public List<Primitive> mesh(int id) {
    return primitives(id).stream()
        .map(primitive -> Primitive.of(primitive, this::accessor))
        .toList();
  }

  /** A material; glTF's default one for -1. */
  public Material material(int id) {
    return Material.of(field(Kind.MATERIAL, id), this::texture);
  }

  /** A texture with the first of its images that is there, or nothing if none is. */
  public Optional<Texture> texture(int id) {
    return texture(field(Kind.TEXTURE, id));
  }

  /** The same for a glTF texture that refers into this model. */
  public Optional<Texture> texture(JsonCursor texture) {
    Sampler sampler = Sampler.of(field(Kind.SAMPLER, texture.get("sampler").natural(-1)));
    return References.to(Kind.IMAGE, Kind.TEXTURE, texture.object()).stream()
        .filter(table(Kind.IMAGE)::has)
        .mapToObj(image -> new Texture(image, sampler))
        .findFirst();
  }

  public Image image(int id) {
    Entry entry = table(Kind.IMAGE).get(id);
    String uri = Uris.decode(entry.json().text("uri"));
    String name = entry.name().isEmpty() ? uri.substring(uri.lastIndexOf('/') + 1) : entry.name();
    return new Image(name.isEmpty() ? "image " + id : name, uri, entry.bytes());
  }

  public Lens camera(int id) {
    return Lens.of(field(Kind.CAMERA, id));
  }

  public ModelEditor edit() {
    return new ModelEditor(this);
  }

  /**
   * A mesh's primitives as JSON. Unlike {@link #mesh}, it reads no vertices, which may be
   * compressed.
   */
  public List<JsonCursor> primitives(int mesh) {
    return field(Kind.MESH, mesh).get("primitives").elements();
  }
}
