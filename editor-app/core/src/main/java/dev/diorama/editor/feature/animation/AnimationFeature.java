package dev.diorama.editor.feature.animation;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The fields and commands of clips and emitters. */
public final class AnimationFeature {
  static final FieldAccess<JsonObject> EMITTER_JSON =
      FieldAccess.NODE_JSON.part(
          node ->
              Emitter.in(JsonCursor.of("", node)).exists()
                  ? Emitter.in(JsonCursor.of("", node)).object()
                  : null,
          (node, json) -> Emitter.update(node, _ -> json));

  public static final Feature FEATURE =
      new Feature(
          "Animation and particles",
          List.of(AnimatedModel.CLIP_OF_MODEL, AnimatedModel.CLIP_OF_FILE),
          AnimationFeature::fields,
          List.of(),
          List.of(AddEmitter.class, ResetEmitter.class, PlayClip.class));

  private AnimationFeature() {}

  private static List<Field<?>> fields() {
    return List.of(
        field(
            "count",
            "How many particles there are.",
            NumberType.ofInt(0, Emitter.MAX_PARTICLES, "", 100),
            Emitter::count),
        field(
            "seed",
            "Another number gives other particles.",
            NumberType.ofInt(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, "", 0.2),
            Emitter::seed),
        field(
            "shape",
            "Where particles are born.",
            ChoiceType.of(Emitter.SpawnShape.class),
            Emitter::shape),
        quantity(Emitter.Quantity.RADIUS, "Half the shape's width.", "m", 0.02),
        quantity(Emitter.Quantity.SPEED, "The greatest at birth.", "m/s", 0.02),
        quantity(
            Emitter.Quantity.SPREAD,
            "The widest angle between a particle's first direction and +Y.",
            "°",
            0.5),
        quantity(
            Emitter.Quantity.PULL,
            "Acceleration towards the centre, for each metre away from it.",
            "",
            0.02),
        quantity(Emitter.Quantity.GRAVITY, "Acceleration towards the ground.", "m/s²", 0.02),
        quantity(Emitter.Quantity.LIFETIME, "How long a particle lasts.", "s", 0.02),
        quantity(Emitter.Quantity.SIZE, "A particle's width.", "m", 0.002),
        field(
            "startColour",
            "Colour and opacity at birth.",
            SimpleType.COLOUR,
            Emitter::startColor,
            (json, colour) -> json.with("startColor", colour.json())),
        field(
            "endColour",
            "The same at death.",
            SimpleType.COLOUR,
            Emitter::endColor,
            (json, colour) -> json.with("endColor", colour.json())),
        field(
            "texture",
            "What each particle shows; null for a soft dot.",
            ReferenceType.TEXTURE,
            Emitter::image,
            (json, image) -> json.with("image", image < 0 ? null : Json.of(image))));
  }

  private static Field<?> quantity(
      Emitter.Quantity quantity, String description, String unit, double step) {
    return field(
        quantity.word(),
        description,
        NumberType.ofFloat(
            Decimals.widened(quantity.clamp(-Float.MAX_VALUE)),
            quantity.clamp(Float.MAX_VALUE),
            unit,
            step),
        emitter -> quantity.in(JsonCursor.of("", emitter.json())));
  }

  private static <T> Field<?> field(
      String name, String description, ValueType<T> type, Function<Emitter, T> read) {
    return field(
        name,
        description,
        type,
        read,
        (json, value) -> json.with(name, type.write(value, Naming.NONE)));
  }

  private static <T> Field<?> field(
      String name,
      String description,
      ValueType<T> type,
      Function<Emitter, T> read,
      BiFunction<JsonObject, T, JsonObject> with) {
    return new Field<>(
        "emitter." + name,
        Spelling.capitalised(Spelling.words(name)),
        description,
        EntityType.NODE,
        type,
        EMITTER_JSON.part(json -> read.apply(Emitter.read(JsonCursor.of("emitter", json))), with));
  }
}
