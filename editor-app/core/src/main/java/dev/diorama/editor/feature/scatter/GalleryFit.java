package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.UvCut;
import dev.diorama.assets.mesh.UvSpan;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Variant;
import dev.diorama.editor.feature.scatter.Scattering.Fit;
import dev.diorama.editor.feature.scatter.Scattering.Gallery;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.joml.Matrix3x2f;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Fits a gallery's pictures on their instances. */
final class GalleryFit {
  /** Proportions that differ by less than this share get no bars. */
  private static final float SAME_ASPECT = 0.002f;

  /** The name of the material that all bars share. */
  private static final String BARS = "letterbox";

  /** The slot that shows the pictures, and how its material lays a texture on it. */
  private record PictureSlot(DrawnPrimitive part, Matrix3x2f uv, UvSpan span) {}

  private record LetterboxKey(int mesh, float aspect) {}

  private final Draft draft;
  private final Document document;
  private final Gallery gallery;
  private final Map<Integer, PictureSlot> targets = new HashMap<>();
  private final Map<LetterboxKey, Integer> letterboxedMeshes = new HashMap<>();
  private final float[] aspects;
  private int barMaterial = -1;

  GalleryFit(Draft draft, Gallery gallery) {
    this.draft = draft;
    this.document = draft.before();
    this.gallery = gallery;
    aspects = new float[gallery.pictures().size()];
    for (int i = 0; i < aspects.length; i++) {
      aspects[i] = aspect(gallery.pictures().get(i));
    }
  }

  /** Its width over its height; 0 if it has been unloaded. */
  private float aspect(int image) {
    Blob bytes =
        document.has(EntityType.IMAGE, image) ? document.model().image(image).bytes() : null;
    if (bytes == null) {
      return 0;
    }
    try {
      Images.Size size = Images.size(bytes);
      return size.width() / (float) size.height();
    } catch (Refusal _) {
      // The viewport tells of a broken image, and any shape will do for its checkerboard.
      return 1;
    }
  }

  InputHash hash(InputHash settings) {
    InputHash hash = settings;
    for (float aspect : aspects) {
      hash = hash.with(aspect);
    }
    return hash;
  }

  /** Shows each picture on its instance, and names that after it. */
  List<Instance> apply(List<Instance> instances) {
    Set<String> names = new HashSet<>();
    List<Instance> fitted = new ArrayList<>();
    for (int i = 0; i < instances.size(); i++) {
      Instance instance = instances.get(i);
      int model = instance.variant().model();
      int image = gallery.pictures().get(i);
      int row =
          gallery.part() >= 0
                  && document.nodes().isWithin(gallery.part(), model)
                  && !document.isDeleted(gallery.part())
              ? gallery.part()
              : document.firstWithMesh(model);
      if (aspects[i] == 0 || document.nodes().mesh(row) < 0) {
        fitted.add(instance);
        continue;
      }
      Vector3d scale = new Vector3d(instance.scale());
      Variant.Part part = fit(image, aspects[i], row, scale, () -> freeWidth(instances, instance));
      List<Variant.Part> parts =
          Stream.concat(
                  instance.variant().parts().stream().filter(other -> other.row() != row),
                  Stream.of(part))
              .toList();
      String name = document.model().image(image).name();
      fitted.add(
          new Instance(
              instance.id(),
              new Variant(model, parts, JsonObject.EMPTY),
              names.add(name) ? name : name + "_" + (i + 1),
              instance.position(),
              instance.rotation(),
              scale));
    }
    return fitted;
  }

  /**
   * The width that an instance may take: a little less than the distance to its nearest neighbour
   * on either side.
   */
  private static double freeWidth(List<Instance> all, Instance own) {
    Vector3d across = new Vector3d(1, 0, 0).rotate(own.rotation());
    double freeWidth = Double.POSITIVE_INFINITY;
    for (Instance other : all) {
      double distance = other.position().distance(own.position());
      double sideways = Math.abs(other.position().dot(across) - own.position().dot(across));
      freeWidth =
          distance > 0 && sideways > distance / 4 ? Math.min(freeWidth, distance) : freeWidth;
    }
    return 0.92 * freeWidth;
  }

  /**
   * Makes the slot as wide as the picture, and the whole instance smaller if it would then reach a
   * neighbour.
   */
  private void resize(int row, int axis, float wider, Vector3d scale, DoubleSupplier freeWidth) {
    Matrix4x3d inModel = new Matrix4x3d();
    int model = row;
    for (; document.nodes().parent(model) >= 0; model = document.nodes().parent(model)) {
      document.nodes().local(model, new Matrix4x3d()).mul(inModel, inModel);
    }
    int along = inModel.getColumn(axis, new Vector3d()).maxComponent();
    double width = World.of(draft).modelBounds(model).size().get(along) * scale.get(along);
    scale.setComponent(along, scale.get(along) * wider);
    scale.mul(
        wider > 1 ? Math.min(1, Math.max(freeWidth.getAsDouble(), width) / (width * wider)) : 1);
  }

  /** It may change the instance's scale. */
  private Variant.Part fit(
      int image, float aspect, int row, Vector3d scale, DoubleSupplier freeWidth) {
    int mesh = document.nodes().mesh(row);
    Look look = document.look(row).with(gallery.slot(), SlotLook.PLAIN.withImage(image));
    PictureSlot target = targets.computeIfAbsent(row, _ -> target(row, image));
    float wider = aspect / target.span().aspect();
    // How much of the picture's width and height the slot spans.
    float across = 1;
    float down = 1;
    switch (gallery.fit()) {
      case CROP -> {
        across = Math.min(1, 1 / wider);
        down = Math.min(1, wider);
      }
      case LETTERBOX -> {
        across = Math.max(1, 1 / wider);
        down = Math.max(1, wider);
      }
      case RESIZE -> resize(row, target.span().axisU(), wider, scale, freeWidth);
    }
    Bounds uvs = target.span().uvs();
    float tilingU = across / (float) uvs.size().x;
    float tilingV = down / (float) uvs.size().y;
    SlotLook slot =
        look.slot(gallery.slot())
            .withTiling(tilingU, tilingV)
            .withOffset(
                (1 - across) / 2 - (float) uvs.minX() * tilingU,
                (1 - down) / 2 - (float) uvs.minY() * tilingV);
    boolean hasBars =
        gallery.fit() == Fit.LETTERBOX
            && Math.abs(wider - 1) > SAME_ASPECT
            && target.part().shape().triangleCount() > 0;
    return new Variant.Part(
        row,
        hasBars
            ? letterboxedMeshes.computeIfAbsent(
                new LetterboxKey(mesh, aspect),
                _ -> withBars(mesh, target, slot, wider > 1 ? 1 : 0))
            : -1,
        look.with(gallery.slot(), slot));
  }

  private PictureSlot target(int row, int image) {
    int mesh = document.nodes().mesh(row);
    List<DrawnPrimitive> parts =
        document.parts(mesh, Look.PLAIN.with(gallery.slot(), SlotLook.PLAIN.withImage(image)));
    if (gallery.slot() >= parts.size()) {
      throw new Refusal("That model has no material slot %d.".formatted(gallery.slot() + 1));
    }
    DrawnPrimitive part = parts.get(gallery.slot());
    TextureRef map = Objects.requireNonNull(part.material().map(Channel.BASE_COLOR));
    Matrix3x2f uv = map.transform().matrix();
    return new PictureSlot(
        part,
        uv,
        UvSpan.of(
            part.shape().decode(),
            uv,
            new Vector3f(document.nodes().scale(row, new Vector3d()).absolute())));
  }

  /**
   * glTF has no border colour, so the bars are cut off the slot, and become a black slot of their
   * own.
   */
  private int withBars(int mesh, PictureSlot target, SlotLook slot, int axis) {
    UvCut cut = UvCut.of(target.part().shape(), slot.uv().matrix().mul(target.uv()), axis);
    if (cut.inside().vertexCount() == 0 || cut.outside().vertexCount() == 0) {
      return mesh;
    }
    int black = barMaterial();
    ShapeWriter writer = new ShapeWriter(draft.model());
    JsonCursor source = document.model().field(Kind.MESH, mesh);
    List<Json> primitives = new ArrayList<>();
    for (JsonCursor primitive : source.get("primitives").elements()) {
      // Every primitive of a mesh must have the same morph targets, and the cut ones have none.
      JsonObject json = primitive.object().without("targets");
      primitives.add(
          primitives.size() == gallery.slot()
              ? writer.primitive(cut.inside()).filledFrom(json.without("attributes", "indices"))
              : json);
    }
    primitives.add(writer.primitive(cut.outside()).with("material", black));
    return draft
        .model()
        .add(
            Kind.MESH,
            source.object().without("weights").with("primitives", new Json.Array(primitives)));
  }

  /** The document's material for bars, which is added if there is none. */
  private int barMaterial() {
    if (barMaterial < 0) {
      Table materials = document.model().table(Kind.MATERIAL);
      barMaterial =
          materials
              .ids()
              .filter(id -> materials.get(id).name().equals(BARS))
              .findFirst()
              .orElseGet(() -> draft.model().add(Kind.MATERIAL, blackMaterial()));
    }
    return barMaterial;
  }

  private static JsonObject blackMaterial() {
    JsonObject pbr =
        JsonObject.EMPTY
            .with("baseColorFactor", new Rgba(0, 0, 0, 1).json())
            .with("metallicFactor", 0);
    return JsonObject.EMPTY
        .with("name", BARS)
        .with(Material.PBR, pbr)
        .with("doubleSided", Json.of(true));
  }
}
