package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.mesh.Tangents;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.viewport.Shared.Use;
import dev.diorama.render.GeometryHandle;
import dev.diorama.render.MeshHandle;
import dev.diorama.render.Scene;
import dev.diorama.render.Surface;
import dev.diorama.render.TextureHandle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A renderer's mesh for each pair of mesh and look that is on show, with all that it needs. */
final class Wardrobe {
  /** The tables that {@link Document#parts} reads. */
  private static final List<Kind> SOURCES =
      List.of(
          Kind.VIEW,
          Kind.ACCESSOR,
          Kind.IMAGE,
          Kind.SAMPLER,
          Kind.TEXTURE,
          Kind.MATERIAL,
          Kind.VARIANT,
          Kind.MESH);

  record Choice(int mesh, Look look) {}

  /**
   * A shape as a material needs it.
   *
   * @param tangentUvs the UV set that a normal map needs tangents along, or -1
   * @param deforms whether a skin or morph moves its vertices, which must then keep their number
   */
  record Cut(Shape shape, int tangentUvs, boolean deforms) {
    Geometry decode() {
      Geometry plain = shape.decode();
      Geometry full = tangentUvs < 0 ? plain : Tangents.addTo(plain, tangentUvs);
      return deforms && full.vertexCount() > plain.vertexCount() ? plain : full;
    }
  }

  record Outfit(
      MeshHandle mesh,
      List<DrawnPrimitive> parts,
      List<Use<Cut, GeometryHandle>> shapes,
      List<Use<Textures.Key, Textures.Slot>> images) {}

  private final Scene scene;
  private final Geometries store;
  private final Textures textures;
  private final Consumer<String> warnings;
  private final Shared<Choice, Outfit> outfits = new Shared<>();
  private final Shared<Cut, GeometryHandle> shapes = new Shared<>();
  private Document document = Document.empty();

  Wardrobe(Scene scene, Geometries store, Textures textures, Consumer<String> warnings) {
    this.store = store;
    this.scene = scene;
    this.textures = textures;
    this.warnings = warnings;
  }

  /** Turns to another document, and says whether any outfit is outdated by that. */
  boolean follow(Document next) {
    Model before = document.model();
    boolean sameVariant = Variants.chosen(document).equals(Variants.chosen(next));
    document = next;
    boolean alike = SOURCES.stream().allMatch(kind -> dressesAlike(kind, before, next.model()));
    textures.follow(next.model(), alike);
    if (alike && sameVariant) {
      return false;
    }
    List<Use<Choice, Outfit>> outdated =
        outfits.all().stream().filter(use -> !partsOf(use.key).equals(use.value.parts())).toList();
    outdated.forEach(outfits::outdate);
    return !outdated.isEmpty();
  }

  Use<Choice, Outfit> take(int mesh, Look look) {
    return outfits.take(new Choice(mesh, look), this::make);
  }

  void give(Use<Choice, Outfit> outfit) {
    outfits.give(outfit);
  }

  /** Frees what nothing wears any more. */
  void sweep() {
    outfits.sweep(outfit -> {
      scene.free(outfit.mesh());
      outfit.shapes().forEach(shapes::give);
      outfit.images().forEach(textures::give);
    });
    shapes.sweep(store::free);
    textures.sweep();
  }

  /** New rows at the end change no outfit, and nor do other bytes in an image. */
  private static boolean dressesAlike(Kind kind, Model before, Model after) {
    Table was = before.table(kind);
    Table now = after.table(kind);
    boolean[] alike = {true};
    was.entries()
        .forEachChange(
            now.entries(),
            id ->
                alike[0] &=
                    id >= Math.min(was.size(), now.size())
                        || (kind == Kind.IMAGE && was.has(id) && now.has(id)));
    return alike[0];
  }

  private List<DrawnPrimitive> partsOf(Choice choice) {
    return document.parts(choice.mesh(), choice.look());
  }

  private Cut cutOf(DrawnPrimitive part, int mesh) {
    Map<Channel, TextureRef> maps = part.material().maps();
    TextureRef bumps = maps.getOrDefault(Channel.NORMAL, maps.get(Channel.CLEARCOAT_NORMAL));
    if (bumps == null || part.shape().attributes().containsKey("TANGENT")) {
      return new Cut(part.shape(), -1, false);
    }
    // glTF has all of a mesh's primitives morph, or none.
    JsonCursor first =
        document.model().field(Kind.MESH, mesh).get("primitives").elements().getFirst();
    boolean deforms =
        first.get("targets").exists() || part.shape().attributes().containsKey("JOINTS_0");
    return new Cut(part.shape(), bumps.uvSet(), deforms);
  }

  private Outfit make(Choice choice) {
    List<DrawnPrimitive> parts = partsOf(choice);
    List<Use<Cut, GeometryHandle>> geometries = new ArrayList<>();
    List<Use<Textures.Key, Textures.Slot>> images = new ArrayList<>();
    List<Surface> drawn = new ArrayList<>();
    for (DrawnPrimitive part : parts) {
      try {
        geometries.add(shapes.take(cutOf(part, choice.mesh()), cut -> store.add(cut::decode)));
      } catch (Refusal e) {
        warnings.accept(
            "Part of meshes[%d] is not drawn. %s".formatted(choice.mesh(), e.getMessage()));
        continue;
      }
      Map<Channel, TextureHandle> maps = new EnumMap<>(Channel.class);
      part.material()
          .maps()
          .forEach((channel, map) -> {
            images.add(textures.take(map.image(), channel.reading()));
            maps.put(channel, images.getLast().value.handle);
          });
      drawn.add(new Surface(geometries.getLast().value, part.material(), maps));
    }
    return new Outfit(scene.add(drawn), parts, geometries, images);
  }
}
