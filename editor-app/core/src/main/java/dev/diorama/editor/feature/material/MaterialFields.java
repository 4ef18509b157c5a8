package dev.diorama.editor.feature.material;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields of a glTF material, which reach all that use it. */
final class MaterialFields {
  private static final NumberType<Float> UNIT = NumberType.ofFloat(0, 1, "", 0.005);

  /** A material, as JSON and as parsed. */
  private record Reading(JsonCursor json, Material material) {
    Sampler sampler() {
      return material.maps().values().stream()
          .findFirst()
          .map(TextureRef::sampler)
          .orElse(Sampler.DEFAULT);
    }
  }

  private static final Field<String> NAME =
      field(
          "name",
          "Name",
          "As the library shows it.",
          SimpleType.TEXT,
          it -> it.json().object().text("name"),
          (_, name) -> MaterialChange.name(name));

  private static final Field<Rgba> COLOUR =
      field(
          "colour",
          "Colour",
          "The base colour.",
          SimpleType.OPAQUE_COLOUR,
          it -> it.material().baseColor().withAlpha(1),
          (it, colour) ->
              MaterialChange.baseColor(colour.withAlpha(it.material().baseColor().alpha())));

  static final List<Field<?>> ALL =
      List.of(
          NAME,
          COLOUR,
          map("colour", Channel.BASE_COLOR),
          field(
              "metallic",
              "Metallic",
              "1 is metal, and 0 anything else.",
              UNIT,
              it -> it.material().metallic(),
              (_, to) -> MaterialChange.metallic(to)),
          field(
              "roughness",
              "Roughness",
              "0 is a mirror.",
              UNIT,
              it -> it.material().roughness(),
              (_, to) -> MaterialChange.roughness(to)),
          map("roughness", Channel.METALLIC_ROUGHNESS),
          map("normal", Channel.NORMAL),
          field(
              "normalStrength",
              "Normal strength",
              "Scales the normal map.",
              UNIT.unbounded(),
              it ->
                  it.material().map(Channel.NORMAL) == null
                      ? null
                      : Channel.NORMAL.in(it.json()).get("scale").number(1),
              (_, to) -> MaterialChange.normalScale(to)),
          map("occlusion", Channel.OCCLUSION),
          field(
              "occlusionStrength",
              "Occlusion strength",
              "Scales the occlusion map.",
              UNIT,
              it ->
                  it.material().map(Channel.OCCLUSION) == null
                      ? null
                      : Channel.OCCLUSION.in(it.json()).get("strength").number(1),
              (_, to) -> MaterialChange.occlusionStrength(to)),
          field(
              "emission",
              "Emission",
              "The light that it gives off.",
              SimpleType.OPAQUE_COLOUR,
              it -> Rgba.opaque(it.json().get("emissiveFactor"), 0),
              (_, colour) -> MaterialChange.emissive(colour)),
          map("emission", Channel.EMISSIVE),
          field(
              "alphaMode",
              "Alpha mode",
              "Whether alpha is ignored, cuts holes or blends.",
              ChoiceType.of(AlphaMode.class),
              it -> it.material().alphaMode(),
              (_, mode) -> MaterialChange.alphaMode(mode)),
          field(
              "opacity",
              "Opacity",
              "The base colour's alpha, unless the material is opaque.",
              UNIT,
              it ->
                  it.material().alphaMode() == AlphaMode.OPAQUE
                      ? null
                      : it.material().baseColor().alpha(),
              (it, to) -> MaterialChange.baseColor(it.material().baseColor().withAlpha(to))),
          field(
              "alphaCutoff",
              "Cut-off",
              "Below this alpha, a masked material has a hole.",
              UNIT,
              it ->
                  it.material().alphaMode() == AlphaMode.MASK ? it.material().alphaCutoff() : null,
              (_, to) -> MaterialChange.alphaCutoff(to)),
          field(
              "doubleSided",
              "Double-sided",
              "Whether back faces are drawn.",
              SimpleType.SWITCH,
              it -> it.material().doubleSided(),
              (_, both) -> MaterialChange.doubleSided(both)),
          sampling(
              "filter",
              "Filter",
              Sampler.Filter.class,
              Sampler::magnify,
              (s, to) -> new Sampler(to, to, s.mipmaps(), s.wrapU(), s.wrapV())),
          sampling(
              "mipmaps",
              "Mipmaps",
              Sampler.Mipmaps.class,
              Sampler::mipmaps,
              (s, to) -> new Sampler(s.magnify(), s.minify(), to, s.wrapU(), s.wrapV())),
          sampling(
              "wrapU",
              "Wrap U",
              Sampler.Wrap.class,
              Sampler::wrapU,
              (s, to) -> new Sampler(s.magnify(), s.minify(), s.mipmaps(), to, s.wrapV())),
          sampling(
              "wrapV",
              "Wrap V",
              Sampler.Wrap.class,
              Sampler::wrapV,
              (s, to) -> new Sampler(s.magnify(), s.minify(), s.mipmaps(), s.wrapU(), to)));

  private MaterialFields() {}

  private static Field<Integer> map(String name, Channel channel) {
    return field(
        name + "Map",
        Spelling.capitalised(name) + " map",
        "glTF's %s texture; null for none.".formatted(Spelling.words(channel.name())),
        ReferenceType.TEXTURE,
        it -> Optional.ofNullable(it.material().map(channel)).map(TextureRef::image).orElse(-1),
        (_, image) -> MaterialChange.map(channel, image));
  }

  private static <E extends Enum<E>> Field<E> sampling(
      String name,
      String label,
      Class<E> type,
      Function<Sampler, E> read,
      BiFunction<Sampler, E, Sampler> with) {
    return field(
        name,
        label,
        "How all its maps are sampled.",
        ChoiceType.of(type),
        it -> it.material().maps().isEmpty() ? null : read.apply(it.sampler()),
        (it, to) -> MaterialChange.sampler(with.apply(it.sampler(), to)));
  }

  private static <T> Field<T> field(
      String name,
      String label,
      String description,
      ValueType<T> type,
      Function<Reading, @Nullable T> read,
      BiFunction<Reading, T, MaterialChange> change) {
    return new Field<>(
        "material." + name,
        label,
        description,
        EntityType.MATERIAL,
        type,
        FieldAccess.of(
            (document, id) ->
                document.has(EntityType.MATERIAL, id) ? read.apply(reading(document, id)) : null,
            (draft, id, value) -> {
              Library.noteMaterial(draft, id);
              change.apply(reading(draft.before(), id), value).applyTo(id, draft.model());
            }));
  }

  private static Reading reading(Document document, int id) {
    return new Reading(document.model().field(Kind.MATERIAL, id), document.model().material(id));
  }
}
