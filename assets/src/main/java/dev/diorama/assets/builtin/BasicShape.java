package dev.diorama.assets.builtin;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Model;
import java.util.Locale;
import org.joml.Vector3f;

/** The shapes that every library has. Each stands on its origin, a metre tall unless it is flat. */
public enum BasicShape {
  QUAD,
  CUBE,
  SPHERE,
  CYLINDER,
  /** Ten metres square. */
  GROUND;

  private static final int SEGMENTS = 32;

  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Model model() {
    JsonObject material = SingleMeshBuilder.matte("plain", Rgba.ofSrgb(0xd9d9d9));
    if (this == QUAD) {
      // A quad is for signs and leaves, so it is double-sided and alpha-masked.
      material =
          material
              .with("name", "card")
              .with("doubleSided", Json.of(true))
              .with("alphaMode", "MASK");
    }
    return new SingleMeshBuilder(title()).slot(surfaces(), material).build();
  }

  private SurfaceBuilder surfaces() {
    SurfaceBuilder surfaces = new SurfaceBuilder();
    return switch (this) {
      case QUAD -> upright(1);
      case CUBE -> surfaces.box(1, 1, 1);
      case SPHERE -> surfaces.sphere(SEGMENTS, 0.5f);
      case CYLINDER ->
          surfaces
              .cone(SEGMENTS, 0.5f, 0.5f, 1)
              .disc(SEGMENTS, 0.5f, 1, 1)
              .disc(SEGMENTS, 0.5f, 0, -1);
      case GROUND ->
          surfaces.rectangle(new Vector3f(), new Vector3f(5, 0, 0), new Vector3f(0, 0, -5));
    };
  }

  /** A rectangle that faces +Z. */
  static SurfaceBuilder upright(float width) {
    Vector3f up = new Vector3f(0, 0.5f, 0);
    return new SurfaceBuilder().rectangle(up, new Vector3f(width / 2, 0, 0), up);
  }
}
