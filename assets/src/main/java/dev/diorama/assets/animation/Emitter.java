package dev.diorama.assets.animation;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Bounds;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A particle emitter, as a node's {@code extras.diorama.emitter} describes it. See {@link Quantity}
 * for the numbers.
 *
 * @param image the id of the picture that each particle shows, or -1 for a soft dot
 */
public record Emitter(
    int count,
    int seed,
    SpawnShape shape,
    float radius,
    float speed,
    float spread,
    float pull,
    float gravity,
    float lifetime,
    float size,
    Rgba startColor,
    Rgba endColor,
    int image) {
  public static final int MAX_PARTICLES = 4_000_000;

  /** Where particles are born. Shaders know these by their order. */
  public enum SpawnShape {
    POINT,
    SPHERE,
    BOX,
    DISC;

    /** As a file spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The fields that are real numbers, with their defaults and limits. */
  public enum Quantity {
    /** Half the shape's width, in metres. */
    RADIUS(1.5f, 0, 10_000),
    /** The greatest at birth, in metres a second. */
    SPEED(1.5f, 0, 1_000),
    /** The widest angle between a particle's first direction and +Y, in degrees. */
    SPREAD(180, 0, 180),
    /** Acceleration towards the centre, for each metre away from it. */
    PULL(1, 0, 100),
    /** Acceleration towards the world's ground. */
    GRAVITY(0, -1_000, 1_000),
    /** In seconds. It bounds the steps that it takes to reach any time. */
    LIFETIME(6, 0.05f, 30),
    /** A particle's width, in metres. */
    SIZE(0.03f, 0, 100);

    private final float defaultValue;
    private final float min;
    private final float max;

    Quantity(float defaultValue, float min, float max) {
      this.defaultValue = defaultValue;
      this.min = min;
      this.max = max;
    }

    /** As a file spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public float clamp(float value) {
      return Math.clamp(value, min, max);
    }

    public float in(JsonCursor emitter) {
      float value = emitter.get(word()).number(defaultValue);
      if (value < min || value > max) {
        throw emitter.get(word()).mustBe("from %s to %s".formatted(min, max));
      }
      return value;
    }
  }

  /** The emitter's place in a node, whose extras may be of any type. */
  public static JsonCursor in(JsonCursor node) {
    JsonCursor at = node;
    for (String key : new String[] {"extras", "diorama", "emitter"}) {
      at =
          new JsonCursor(at, key, at.value() instanceof JsonObject object ? object.get(key) : null);
    }
    return at;
  }

  public static boolean isIn(JsonObject node) {
    return node.object("extras").object("diorama").has("emitter");
  }

  /** A node's emitter, if it has one. A field that is past its limits is refused. */
  public static Optional<Emitter> of(JsonCursor node) {
    JsonCursor emitter = in(node);
    return emitter.exists() ? Optional.of(read(emitter)) : Optional.empty();
  }

  /** The node's JSON with its emitter changed or created. Unknown members are kept. */
  public static JsonObject update(JsonObject node, UnaryOperator<JsonObject> change) {
    return node.update(
        "extras",
        extras ->
            extras.update(
                "diorama", ours -> ours.with("emitter", change.apply(ours.object("emitter")))));
  }

  /** All its fields. */
  public JsonObject json() {
    return JsonObject.EMPTY
        .with("count", count)
        .with("seed", seed)
        .with("shape", shape.word())
        .with(Quantity.RADIUS.word(), Json.of(radius))
        .with(Quantity.SPEED.word(), Json.of(speed))
        .with(Quantity.SPREAD.word(), Json.of(spread))
        .with(Quantity.PULL.word(), Json.of(pull))
        .with(Quantity.GRAVITY.word(), Json.of(gravity))
        .with(Quantity.LIFETIME.word(), Json.of(lifetime))
        .with(Quantity.SIZE.word(), Json.of(size))
        .with("startColor", startColor.json())
        .with("endColor", endColor.json())
        .with("image", image < 0 ? null : Json.of(image));
  }

  /** About where its particles go, for framing. */
  public Bounds bounds() {
    // A pull turns a particle back, so it gets as far as it would in a shorter time without one.
    float flight = Math.min(lifetime, (float) (1 / Math.sqrt(pull)));
    float travel = speed * flight;
    float fall = gravity * Math.min(lifetime * lifetime / 2, 2 / pull);
    double angle = Math.toRadians(spread);
    float start = shape == SpawnShape.POINT ? size : size + radius;
    float across = start + travel * (float) Math.sin(Math.min(angle, Math.PI / 2));
    float tall = shape == SpawnShape.DISC ? size : start;
    float top = gravity > 0 ? Math.min(travel, speed * speed / (2 * gravity)) : travel - fall;
    float foot = Math.min(0, travel * (float) Math.min(Math.cos(angle), 0) - fall);
    return new Bounds(-across, foot - tall, -across, across, top + tall, across);
  }

  /** Reads the emitter's own JSON object. A field that is past its limits is refused. */
  public static Emitter read(JsonCursor emitter) {
    JsonCursor count = emitter.get("count");
    if (count.natural(0) > MAX_PARTICLES) {
      throw count.refusal("and the limit is %,d".formatted(MAX_PARTICLES));
    }
    JsonCursor seed = emitter.get("seed");
    JsonCursor shape = emitter.get("shape");
    return new Emitter(
        count.natural(10_000),
        seed.exists() ? seed.integer() : 0,
        Arrays.stream(SpawnShape.values())
            .filter(each -> each.word().equals(shape.text(SpawnShape.SPHERE.word())))
            .findFirst()
            .orElseThrow(() -> shape.mustBe("point, sphere, box or disc")),
        Quantity.RADIUS.in(emitter),
        Quantity.SPEED.in(emitter),
        Quantity.SPREAD.in(emitter),
        Quantity.PULL.in(emitter),
        Quantity.GRAVITY.in(emitter),
        Quantity.LIFETIME.in(emitter),
        Quantity.SIZE.in(emitter),
        colour(emitter.get("startColor"), 1, 0.7f, 0.12f, 1),
        colour(emitter.get("endColor"), 0.9f, 0.1f, 0.03f, 1),
        emitter.get("image").natural(-1));
  }

  private static Rgba colour(JsonCursor field, float... defaultValue) {
    float[] parts = field.numbers(defaultValue);
    for (float part : parts) {
      if (part < 0 || part > 1) {
        throw field.mustBe("four numbers from 0 to 1");
      }
    }
    return new Rgba(parts[0], parts[1], parts[2], parts[3]);
  }
}
