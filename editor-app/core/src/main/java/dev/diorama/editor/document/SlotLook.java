package dev.diorama.editor.document;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.BoxProjection;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.MappedType;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * How one material slot of an instance differs from its mesh. The viewport and the export both get
 * the result from {@link #material(Model, int, int)}, so they cannot disagree.
 *
 * @param material another material's id, or -1
 * @param image the id of an image to show in place of the material's colour and its texture, or -1.
 *     One that has been unloaded counts as none.
 * @param tint multiplies the colour. If it is not opaque, the material becomes a blended one.
 * @param uv tiling and offset, on top of those of each of the material's maps
 * @param mix another look whose colours show through this one's, as at the edge of a terrain's
 *     layer
 */
public record SlotLook(int material, int image, Rgba tint, UvTransform uv, @Nullable Mix mix) {
  public static final SlotLook PLAIN = new SlotLook(-1, -1, Rgba.WHITE, UvTransform.IDENTITY);

  private record Form(
      @Ref(Kind.MATERIAL) int material,
      @Ref(Kind.IMAGE) int texture,
      Rgba tint,
      @Doc(otherwise = "[1, 1]") Vector2dc tiling,
      @Doc(otherwise = "[0, 0]") Vector2dc offset,
      @Nullable Mix mix) {}

  /** The other side of a {@link HeightBlend}. */
  public record Mix(
      @Ref(Kind.MATERIAL) int material,
      @Ref(Kind.IMAGE) int texture,
      Rgba tint,
      @Doc(min = 1, max = MAX_REPEATS, otherwise = "1") int repeats,
      @Doc(min = 0, max = 1, otherwise = "0") double share) {
    public static final int MAX_REPEATS = 16;
  }

  public SlotLook(int material, int image, Rgba tint, UvTransform uv) {
    this(material, image, tint, uv, null);
  }

  static ValueType<SlotLook> type() {
    return new MappedType<>(
        RecordType.of(Form.class),
        look ->
            new Form(look.material, look.image, look.tint, look.tiling(), look.offset(), look.mix),
        form ->
            new SlotLook(form.material, form.texture, form.tint, UvTransform.IDENTITY, form.mix)
                .withTiling(form.tiling)
                .withOffset(form.offset));
  }

  private static final List<JsonPath> MAPS =
      References.TEXTURE_INFOS.stream().map(JsonPath::new).toList();

  public SlotLook withImage(int other) {
    return new SlotLook(material, other, tint, uv, mix);
  }

  public SlotLook withMaterial(int other) {
    return new SlotLook(other, image, tint, uv, mix);
  }

  public SlotLook withTint(Rgba other) {
    return new SlotLook(material, image, other, uv, mix);
  }

  public SlotLook withMix(Mix other) {
    return new SlotLook(material, image, tint, uv, other);
  }

  public SlotLook withTiling(float u, float v) {
    return new SlotLook(
        material, image, tint, new UvTransform(uv.offsetU(), uv.offsetV(), 0, u, v), mix);
  }

  public SlotLook withTiling(Vector2dc tiling) {
    return withTiling((float) tiling.x(), (float) tiling.y());
  }

  public SlotLook withOffset(float u, float v) {
    return new SlotLook(
        material, image, tint, new UvTransform(u, v, 0, uv.scaleU(), uv.scaleV()), mix);
  }

  public SlotLook withOffset(Vector2dc offset) {
    return withOffset((float) offset.x(), (float) offset.y());
  }

  public Vector2dc tiling() {
    return new Vector2d(Decimals.widened(uv.scaleU()), Decimals.widened(uv.scaleV()));
  }

  public Vector2dc offset() {
    return new Vector2d(Decimals.widened(uv.offsetU()), Decimals.widened(uv.offsetV()));
  }

  /** This look without an image that has been unloaded. */
  public SlotLook in(Model model) {
    return image < 0 || model.table(Kind.IMAGE).has(image) ? this : withImage(-1);
  }

  /** The id of the material that this look starts from. */
  public int base(Primitive primitive) {
    return material < 0 ? primitive.material() : material;
  }

  /** Whether the primitive has no UVs, and must be given some to show its textures. */
  private boolean needsUvs(Model model, Primitive primitive) {
    Shape shape = primitive.shape();
    return shape.vertexCount() > 0
        && !shape.attributes().containsKey(BoxProjection.UV)
        && (image >= 0 || model.material(base(primitive)).readsFirstUvs());
  }

  /** The glTF texture of this look's image, sampled as the base material's own would be. */
  public JsonObject texture(Model model, int base) {
    JsonCursor info = Channel.BASE_COLOR.in(model.field(Kind.MATERIAL, base));
    JsonCursor own = model.field(Kind.TEXTURE, info.get("index").natural(-1));
    return JsonObject.EMPTY.with("source", image).with("sampler", own.get("sampler").value());
  }

  DrawnPrimitive dress(Model model, Primitive primitive) {
    SlotLook look = in(model);
    int base = base(primitive);
    HeightBlend blend = blend(model, base);
    int own = model.size(Kind.TEXTURE);
    Material dressed =
        blend == null
            ? look.read(model, base)
            : Material.of(
                JsonCursor.of("", look.blendedMaterial(model, base, own)),
                id ->
                    id == own
                        ? Optional.of(new Texture(blend.base().image(), Sampler.DEFAULT))
                        : model.texture(id));
    Shape shape = primitive.shape();
    return new DrawnPrimitive(
        look.needsUvs(model, primitive) ? BoxProjection.of(shape).shape() : shape, dressed, blend);
  }

  /** Without its mix. */
  private Material read(Model model, int base) {
    int own = model.size(Kind.TEXTURE);
    return Material.of(
        JsonCursor.of("", material(model, base, own)),
        id ->
            id == own ? model.texture(JsonCursor.of("", texture(model, base))) : model.texture(id));
  }

  /** What its colours are baked from, if it has a mix. */
  public @Nullable HeightBlend blend(Model model, int base) {
    return mix == null
        ? null
        : new HeightBlend(
            HeightBlend.Source.of(in(model).read(model, base)),
            HeightBlend.Source.of(
                PLAIN
                    .withImage(mix.texture)
                    .withTint(mix.tint)
                    .in(model)
                    .read(model, mix.material)),
            mix.repeats,
            mix.share);
  }

  /**
   * The glTF material that shows a texture of its {@link #blend}, which has the tint's colour in
   * it.
   */
  public JsonObject blendedMaterial(Model model, int base, int texture) {
    // With any image at all, the texture takes the place of the material's own colour.
    return withImage(0).withTint(Rgba.WHITE.withAlpha(tint.alpha())).material(model, base, texture);
  }

  /**
   * The glTF material that shows this look.
   *
   * @param texture the id of a texture of this look's image, if it has one
   */
  public JsonObject material(Model model, int base, int texture) {
    JsonCursor original = model.field(Kind.MATERIAL, base);
    JsonObject result = original.object();
    if (image >= 0 || !tint.equals(Rgba.WHITE)) {
      result =
          result.update(
              Material.PBR,
              pbr -> {
                JsonObject coloured = coloured(pbr, "baseColor", texture);
                // glTF's default material is bare metal, on which no picture can be made out.
                return base < 0 ? coloured.with("metallicFactor", 0) : coloured;
              });
      if (original.extension(MaterialExtensions.SPECULAR_GLOSSINESS).exists()) {
        result =
            result.update(
                "extensions",
                all ->
                    all.update(
                        MaterialExtensions.SPECULAR_GLOSSINESS,
                        own -> coloured(own, "diffuse", texture)));
      }
    }
    if (tint.alpha() < 1) {
      result = result.without("alphaCutoff").with("alphaMode", Material.AlphaMode.BLEND.name());
    }
    if (!uv.equals(UvTransform.IDENTITY)) {
      for (JsonPath maps : MAPS) {
        result = maps.rewrite(JsonCursor.of("", result), this::tiled);
      }
    }
    return result;
  }

  private JsonObject coloured(JsonObject owner, String name, int texture) {
    Rgba own = Rgba.of(JsonCursor.of("", owner).get(name + "Factor"));
    Rgba colour = (image < 0 ? own : new Rgba(1, 1, 1, own.alpha())).times(tint);
    JsonObject coloured = owner.with(name + "Factor", colour.json());
    return image < 0
        ? coloured
        : coloured.update(name + "Texture", info -> info.with("index", texture));
  }

  private Json tiled(JsonCursor map) {
    if (!(map.value() instanceof JsonObject info)) {
      return Objects.requireNonNull(map.value());
    }
    UvTransform own = UvTransform.of(map);
    Json scale = Json.array(own.scaleU() * uv.scaleU(), own.scaleV() * uv.scaleV());
    Json offset =
        Json.array(
            own.offsetU() * uv.scaleU() + uv.offsetU(), own.offsetV() * uv.scaleV() + uv.offsetV());
    return info.update(
        "extensions",
        all ->
            all.update(UvTransform.EXTENSION, t -> t.with("scale", scale).with("offset", offset)));
  }
}
