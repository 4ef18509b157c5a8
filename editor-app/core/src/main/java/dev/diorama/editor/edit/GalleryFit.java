package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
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
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Scatter.Fit;
import dev.diorama.editor.document.Scatter.Gallery;
import dev.diorama.editor.document.Scatter.Picture;
import dev.diorama.editor.document.SlotLook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Matrix3x2f;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Fits a gallery's pictures on their instances. */
final class GalleryFit {
  /** Proportions that differ by less than this share get no bars. */
  private static final float SAME_ASPECT = 0.002f;

  /** The name of the material that all bars share. */
  private static final String BARS = "letterbox";

  /** The slot that shows the pictures, and how its material lays a texture on it. */
  private record Canvas(DrawnPrimitive part, Matrix3x2f uv, UvSpan span) {}

  private record Barred(int mesh, float aspect) {}

  private final Draft draft;
  private final Document document;
  private final Gallery gallery;
  private final Map<Integer, Canvas> canvases = new HashMap<>();
  private final Map<Barred, Integer> barred = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private int barMaterial = -1;

  GalleryFit(Draft draft, Gallery gallery) {
    this.draft = draft;
    this.document = draft.before();
    this.gallery = gallery;
  }

  /** Shows a picture on a copy of a template row. It may change the instance's scale. */
  void hang(int index, int node, int template, Vector3d scale) {
    Picture picture = gallery.pictures().get(index);
    if (document.model().table(Kind.IMAGE).has(picture.image())) {
      Look look =
          document.look(template).with(gallery.slot(), SlotLook.PLAIN.withImage(picture.image()));
      fit(picture, node, document.nodes().mesh(template), look, scale);
    }
  }

  /** Fits a picture that had another aspect. The instance keeps all else that the user gave it. */
  void rehang(int index, int instance, int part, float oldAspect) {
    Picture picture = gallery.pictures().get(index);
    int mesh = document.nodes().mesh(document.template(part));
    Vector3d scale = document.nodes().scale(instance, new Vector3d());
    draft.nodes().setMesh(part, mesh);
    UvSpan span = fit(picture, part, mesh, document.look(part), scale).span();
    if (gallery.fit() == Fit.RESIZE) {
      scale.setComponent(span.axisU(), scale.get(span.axisU()) * span.aspect() / oldAspect);
      draft.nodes().setScale(instance, scale);
    }
  }

  private Canvas fit(Picture picture, int node, int mesh, Look look, Vector3d scale) {
    Canvas canvas = canvases.computeIfAbsent(mesh, _ -> canvas(mesh, picture.image()));
    float wider = picture.aspect() / canvas.span().aspect();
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
      case RESIZE ->
          scale.setComponent(canvas.span().axisU(), scale.get(canvas.span().axisU()) * wider);
    }
    Bounds uvs = canvas.span().uvs();
    float tilingU = across / (float) uvs.size().x;
    float tilingV = down / (float) uvs.size().y;
    SlotLook slot =
        look.slot(gallery.slot())
            .withTiling(tilingU, tilingV)
            .withOffset(
                (1 - across) / 2 - (float) uvs.minX() * tilingU,
                (1 - down) / 2 - (float) uvs.minY() * tilingV);
    draft.setLook(node, look.with(gallery.slot(), slot));
    if (gallery.fit() == Fit.LETTERBOX
        && Math.abs(wider - 1) > SAME_ASPECT
        && canvas.part().shape().triangleCount() > 0) {
      int axis = wider > 1 ? 1 : 0;
      draft
          .nodes()
          .setMesh(
              node,
              barred.computeIfAbsent(
                  new Barred(mesh, picture.aspect()), _ -> withBars(mesh, canvas, slot, axis)));
    }
    return canvas;
  }

  /** Names an instance after its picture. */
  void name(int index, int root) {
    int image = gallery.pictures().get(index).image();
    if (document.model().table(Kind.IMAGE).has(image)) {
      String name = document.model().image(image).name();
      if (names.isEmpty()) {
        document.subtrees(document.roots()).stream()
            .mapToObj(document.nodes()::name)
            .forEach(names::add);
      }
      if (names.add(name)) {
        draft.rename(root, name);
      } else {
        draft.nameUniquely(root, name);
      }
    }
  }

  private Canvas canvas(int mesh, int image) {
    List<DrawnPrimitive> parts =
        document.parts(mesh, Look.PLAIN.with(gallery.slot(), SlotLook.PLAIN.withImage(image)));
    if (gallery.slot() >= parts.size()) {
      throw new Refusal("That model has no material slot %d.".formatted(gallery.slot() + 1));
    }
    DrawnPrimitive part = parts.get(gallery.slot());
    TextureRef map = Objects.requireNonNull(part.material().map(Channel.BASE_COLOR));
    Matrix3x2f uv = map.transform().matrix();
    return new Canvas(part, uv, UvSpan.of(part.shape().decode(), uv, new Vector3f(1)));
  }

  /**
   * glTF has no border colour, so the bars are cut off the slot, and become a black slot of their
   * own.
   */
  private int withBars(int mesh, Canvas canvas, SlotLook slot, int axis) {
    UvCut cut = UvCut.of(canvas.part().shape(), slot.uv().matrix().mul(canvas.uv()), axis);
    if (cut.inside().vertexCount() == 0 || cut.outside().vertexCount() == 0) {
      return mesh;
    }
    if (barMaterial < 0) {
      Table materials = document.model().table(Kind.MATERIAL);
      barMaterial =
          materials
              .ids()
              .filter(id -> materials.get(id).name().equals(BARS))
              .findFirst()
              .orElse(-1);
    }
    if (barMaterial < 0) {
      JsonObject black =
          JsonObject.EMPTY
              .with("baseColorFactor", new Rgba(0, 0, 0, 1).json())
              .with("metallicFactor", 0);
      barMaterial =
          draft
              .model()
              .add(
                  Kind.MATERIAL,
                  JsonObject.EMPTY
                      .with("name", BARS)
                      .with(Material.PBR, black)
                      .with("doubleSided", Json.of(true)));
    }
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
    primitives.add(writer.primitive(cut.outside()).with("material", barMaterial));
    return draft
        .model()
        .add(
            Kind.MESH,
            source.object().without("weights").with("primitives", new Json.Array(primitives)));
  }
}
