package dev.diorama.assets.animation;

import dev.diorama.assets.animation.Emitter.SpawnShape;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;

/** Emitters to start from. */
public enum EmitterPreset {
  SWARM("Swarm", 2),
  SPARKS("Sparks", 0),
  SNOW("Snow", 6),
  SMOKE("Smoke", 0);

  private final String title;
  private final float height;

  EmitterPreset(String title, float height) {
    this.title = title;
    this.height = height;
  }

  /** How far above the ground it belongs. */
  public float height() {
    return height;
  }

  public String title() {
    return title;
  }

  public Emitter emitter() {
    return switch (this) {
      case SWARM -> Emitter.read(JsonCursor.of("", JsonObject.EMPTY));
      case SPARKS -> {
        Rgba hot = new Rgba(1, 0.85f, 0.35f, 1);
        Rgba ember = new Rgba(1, 0.08f, 0, 0.6f);
        yield new Emitter(
            3_000, 0, SpawnShape.POINT, 0, 6, 30, 0, 9.8f, 1.1f, 0.035f, hot, ember, -1);
      }
      case SNOW -> {
        Rgba white = Rgba.WHITE;
        yield new Emitter(
            20_000, 0, SpawnShape.DISC, 6, 0.3f, 180, 0, 0.15f, 9, 0.05f, white, white, -1);
      }
      case SMOKE -> {
        Rgba soot = new Rgba(0.08f, 0.08f, 0.08f, 0.25f);
        Rgba haze = new Rgba(0.5f, 0.5f, 0.5f, 0);
        yield new Emitter(
            400, 0, SpawnShape.DISC, 0.2f, 0.5f, 25, 0, -0.1f, 5, 0.6f, soot, haze, -1);
      }
    };
  }
}
