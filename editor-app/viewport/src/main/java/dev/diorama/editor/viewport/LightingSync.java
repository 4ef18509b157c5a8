package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.light.Sky;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.api.Atmosphere;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.PrefilteredEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Converts a world's environment and punctual lights to the renderer's {@link Lighting}. */
final class LightingSync {
  private final Consumer<String> warnings;
  private final Lights lights = new Lights();

  /** The sky or the file that {@link #environment} was made from. */
  private Object source = "";

  private @Nullable PrefilteredEnvironment environment;

  LightingSync(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  Lighting of(World world, FloatingOrigin origin, Predicate<Lights.Placed> isLive) {
    Document document = world.document();
    Environment environment = Environment.of(document);
    Environment.SkyImage panorama = Environment.PANORAMA.get(document, 0);
    Vector3f toSun = environment.toSun();
    Vector3f sunlight = environment.sunlight();
    List<Lighting.PunctualLight> punctualLights = new ArrayList<>();
    boolean ownSun = false;
    boolean sunShadows = true;
    for (Lights.Placed placed : lights.in(world)) {
      Light light = placed.light();
      // A scene that brings a sun would be lit twice by ours as well.
      if (light.type() == Light.Type.DIRECTIONAL && !ownSun) {
        ownSun = true;
        sunShadows = light.castsShadows();
        toSun.set(placed.direction()).negate();
        sunlight = light.colour().rgb().mul(light.intensity());
      } else if (isLive.test(placed)) {
        punctualLights.add(
            new Lighting.PunctualLight(
                light,
                origin.toScene(placed.position()),
                new Vector3f(placed.direction()),
                new Vector3f(placed.across())));
      }
    }
    return new Lighting(
        environment(environment.sky(), panorama),
        panorama == null ? environment.sunTurn() : (float) Math.toRadians(environment.skyTurn()),
        environment.skyStrength(),
        toSun,
        sunlight,
        punctualLights,
        (float) Math.pow(2, environment.exposure()),
        environment.toneMapped(),
        sunShadows,
        new Atmosphere(
            environment.ambient().rgb(),
            environment.fogColour().rgb(),
            environment.fogDensity(),
            environment.bloom()));
  }

  private PrefilteredEnvironment environment(Sky sky, Environment.@Nullable SkyImage panorama) {
    Object wanted = panorama == null ? sky : panorama;
    if (environment == null || !wanted.equals(source)) {
      environment =
          PrefilteredEnvironment.of(panorama == null ? sky.panorama() : decode(panorama, sky));
      source = wanted;
    }
    return environment;
  }

  private Panorama decode(Environment.SkyImage panorama, Sky otherwise) {
    try {
      return Panorama.decode(panorama.bytes());
    } catch (Refusal e) {
      warnings.accept(
          "The environment %s cannot be shown: %s".formatted(panorama.name(), e.getMessage()));
      return otherwise.panorama();
    }
  }
}
