package dev.diorama.editor.export.godot;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.feature.lighting.Environment;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Lights and cameras as nodes of a scene. */
final class SceneLights {
  /** Godot's falloff is the square of glTF's window, and matches it best over a longer range. */
  private static final double RANGE_STRETCH = 1.15;

  private static final double MIN_SHADOW_DISTANCE = 100;
  private static final double MAX_SHADOW_DISTANCE = 400;

  private final Environment environment;
  private final double shadowDistance;
  private boolean hasSun;

  SceneLights(Environment environment, Bounds scene) {
    this.environment = environment;
    shadowDistance =
        Math.clamp(
            50 * Math.ceil(2 * scene.longestSide() / 50), MIN_SHADOW_DISTANCE, MAX_SHADOW_DISTANCE);
  }

  void makeLight(SceneNode node, Light light, boolean isShown) {
    float peak = Math.max(light.colour().max(), Float.MIN_NORMAL);
    node.set("light_color", GodotValue.colour(light.colour().times(1 / peak).withAlpha(1)));
    node.set("light_energy", GodotValue.of(peak * light.intensity() * GodotLights.ENERGY));
    // As in the editor, the first directional light is the sun, and no other casts shadows.
    boolean directional = light.type() == Light.Type.DIRECTIONAL;
    node.set("shadow_enabled", GodotValue.of(light.castsShadows() && !(directional && hasSun)));
    if (directional) {
      hasSun |= isShown;
      node.type = "DirectionalLight3D";
      node.set("directional_shadow_max_distance", GodotValue.of(shadowDistance));
      return;
    }
    String prefix = light.type() == Light.Type.POINT ? "omni_" : "spot_";
    node.type = light.type() == Light.Type.POINT ? "OmniLight3D" : "SpotLight3D";
    node.set(
        prefix + "range",
        GodotValue.of(
            Math.max(
                RANGE_STRETCH * light.reach((float) Math.pow(2, environment.exposure())), 0.001)));
    node.set(prefix + "attenuation", GodotValue.of(2.0));
    if (light.type() != Light.Type.POINT) {
      node.set("spot_angle", GodotValue.of(Math.min(Math.toDegrees(light.outerCone()), 85)));
      node.set("spot_angle_attenuation", GodotValue.of(GodotLights.coneAttenuation(light)));
    }
  }

  /** Call it for a shown light that is in an instanced scene, and so gets no node here. */
  void noteImported(Light light) {
    hasSun |= light.type() == Light.Type.DIRECTIONAL;
  }

  /** Unless one of the scene's own lights has taken its place. */
  void addSun(SceneNode root) {
    Vector3f lux = environment.sunlight();
    if (!hasSun && lux.lengthSquared() > 0) {
      float peak = lux.get(lux.maxComponent());
      Vector3d toSun = new Vector3d(environment.toSun());
      SceneNode sun =
          root.add("Sun", "")
              .place(
                  new Matrix4x3d()
                      .rotationTowards(
                          toSun,
                          Math.abs(toSun.y) > 0.999
                              ? new Vector3d(1, 0, 0)
                              : new Vector3d(0, 1, 0)));
      makeLight(
          sun,
          new Light(
              Light.Type.DIRECTIONAL,
              new Rgba(lux.x / peak, lux.y / peak, lux.z / peak, 1),
              peak,
              0,
              0,
              1),
          true);
    }
  }

  static void makeCamera(SceneNode node, Lens lens) {
    node.type = "Camera3D";
    switch (lens) {
      case Lens.Perspective perspective ->
          node.set(
              "fov", GodotValue.of(Math.clamp(Math.toDegrees(perspective.fieldOfView()), 1, 179)));
      case Lens.Orthographic orthographic ->
          node.set("projection", GodotValue.of(1))
              .set("size", GodotValue.of(2 * orthographic.halfHeight()));
    }
    node.set("near", GodotValue.of(Math.max(lens.near(), 0.001)));
    if (Float.isFinite(lens.far())) {
      node.set("far", GodotValue.of(lens.far()));
    }
  }
}
