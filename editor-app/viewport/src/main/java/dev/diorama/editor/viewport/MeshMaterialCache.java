package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.mesh.Tangents;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.feature.bake.BakeLayout;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.RenderScene;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Caches a renderer mesh, with its geometry and textures, for each pair of glTF mesh and look in
 * use.
 */
final class MeshMaterialCache {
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

  record MeshLook(int mesh, Look look, BakeLayout.@Nullable MeshUvs lightmapUvs) {}

  /**
   * A shape as a material needs it.
   *
   * @param tangentUvs the UV set that a normal map needs tangents along, or -1
   * @param deforms whether a skin or morph moves its vertices, which must then keep their number
   */
  record GeometryKey(
      Shape shape, int tangentUvs, boolean deforms, @Nullable LightmapUvs lightmapUvs) {
    Geometry decode() {
      Geometry plain = shape.decode();
      Geometry full = tangentUvs < 0 ? plain : Tangents.addTo(plain, tangentUvs);
      Geometry drawn = deforms && full.vertexCount() > plain.vertexCount() ? plain : full;
      return lightmapUvs == null ? drawn : drawn.unwrapped(lightmapUvs);
    }
  }

  record CachedMesh(
      MeshHandle mesh,
      List<DrawnPrimitive> primitives,
      List<Ref<GeometryKey, GeometryHandle>> shapes,
      List<Ref<TextureLoader.Key, TextureLoader.Slot>> images) {}

  private final RenderScene scene;
  private final GeometryLoader geometryLoader;
  private final TextureLoader textures;
  private final Consumer<String> warnings;
  private final RefCountedCache<MeshLook, CachedMesh> entries = new RefCountedCache<>();
  private final RefCountedCache<GeometryKey, GeometryHandle> shapes = new RefCountedCache<>();

  /**
   * Since the last update. A look's hash takes a while, and most of a mesh's instances have the
   * very same look.
   */
  private final Map<Integer, Ref<MeshLook, CachedMesh>> lastByMesh = new HashMap<>();

  private Document document = Document.empty();

  MeshMaterialCache(
      RenderScene scene,
      GeometryLoader geometryLoader,
      TextureLoader textures,
      Consumer<String> warnings) {
    this.geometryLoader = geometryLoader;
    this.scene = scene;
    this.textures = textures;
    this.warnings = warnings;
  }

  /** Switches to another document, and says whether that invalidated any entry. */
  boolean update(Document next) {
    lastByMesh.clear();
    Model before = document.model();
    boolean sameVariant = Variants.chosen(document).equals(Variants.chosen(next));
    document = next;
    boolean alike = SOURCES.stream().allMatch(kind -> keepsMeshes(kind, before, next.model()));
    textures.update(next.model(), alike);
    if (alike && sameVariant) {
      return false;
    }
    List<Ref<MeshLook, CachedMesh>> invalid =
        entries.all().stream()
            .filter(ref -> !primitivesOf(ref.key).equals(ref.value.primitives()))
            .toList();
    invalid.forEach(entries::invalidate);
    return !invalid.isEmpty();
  }

  @SuppressWarnings("ReferenceEquality")
  Ref<MeshLook, CachedMesh> acquire(int mesh, Look look, BakeLayout.@Nullable MeshUvs lightmapUvs) {
    Ref<MeshLook, CachedMesh> entry = lastByMesh.get(mesh);
    if (entry != null && entry.key.look() == look && entry.key.lightmapUvs() == lightmapUvs) {
      entries.retain(entry);
    } else {
      entry = entries.acquire(new MeshLook(mesh, look, lightmapUvs), this::make);
      lastByMesh.put(mesh, entry);
    }
    return entry;
  }

  void release(Ref<MeshLook, CachedMesh> entry) {
    entries.release(entry);
  }

  /** Frees the meshes, geometry and textures that are no longer used. */
  void sweep() {
    entries.sweep(entry -> {
      scene.free(entry.mesh());
      entry.shapes().forEach(shapes::release);
      entry.images().forEach(textures::release);
    });
    shapes.sweep(geometryLoader::free);
    textures.sweep();
  }

  /** Whether a table's changes leave all entries valid, as added rows and new image bytes do. */
  private static boolean keepsMeshes(Kind kind, Model before, Model after) {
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

  private List<DrawnPrimitive> primitivesOf(MeshLook key) {
    return document.parts(key.mesh(), key.look());
  }

  private GeometryKey geometryKeyOf(
      DrawnPrimitive primitive, int mesh, @Nullable LightmapUvs lightmapUvs) {
    Map<Channel, TextureRef> maps = primitive.material().maps();
    TextureRef normalMap = maps.getOrDefault(Channel.NORMAL, maps.get(Channel.CLEARCOAT_NORMAL));
    if (normalMap == null || primitive.shape().attributes().containsKey("TANGENT")) {
      return new GeometryKey(primitive.shape(), -1, false, lightmapUvs);
    }
    // glTF has all of a mesh's primitives morph, or none.
    JsonCursor first = document.model().primitives(mesh).getFirst();
    boolean deforms =
        first.get("targets").exists() || primitive.shape().attributes().containsKey("JOINTS_0");
    return new GeometryKey(primitive.shape(), normalMap.uvSet(), deforms, lightmapUvs);
  }

  private CachedMesh make(MeshLook key) {
    List<DrawnPrimitive> primitives = primitivesOf(key);
    List<Ref<GeometryKey, GeometryHandle>> geometries = new ArrayList<>();
    List<Ref<TextureLoader.Key, TextureLoader.Slot>> images = new ArrayList<>();
    List<RenderPrimitive> drawn = new ArrayList<>();
    for (int slot = 0; slot < primitives.size(); slot++) {
      DrawnPrimitive primitive = primitives.get(slot);
      try {
        geometries.add(
            shapes.acquire(
                geometryKeyOf(
                    primitive,
                    key.mesh(),
                    key.lightmapUvs() == null ? null : key.lightmapUvs().of(slot)),
                geometryKey -> geometryLoader.add(geometryKey::decode)));
      } catch (Refusal e) {
        warnings.accept(
            "Part of meshes[%d] is not drawn. %s".formatted(key.mesh(), e.getMessage()));
        continue;
      }
      Map<Channel, TextureHandle> maps = new EnumMap<>(Channel.class);
      primitive
          .material()
          .maps()
          .forEach((channel, map) -> {
            HeightBlend blend = channel == Channel.BASE_COLOR ? primitive.blend() : null;
            images.add(
                blend == null
                    ? textures.acquire(map.image(), channel.usage())
                    : textures.acquire(blend));
            maps.put(channel, images.getLast().value.handle);
          });
      drawn.add(new RenderPrimitive(geometries.getLast().value, primitive.material(), maps));
    }
    return new CachedMesh(scene.add(drawn), primitives, geometries, images);
  }
}
