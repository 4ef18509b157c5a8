package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.light.Sky;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Environment;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Lighting;
import dev.diorama.render.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Makes the renderer's lighting of a world's environment and lights. */
final class LightRig {
  private final Consumer<String> warnings;
  private final Lights lights = new Lights();
  private final Extent extent = new Extent();

  /** The sky or the file that {@link #surroundings} was made from. */
  private Object source = "";

  private @Nullable Surroundings surroundings;

  LightRig(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Only shadows need the scene to be measured. */
  Lighting of(World world, FloatingOrigin origin, boolean shadows) {
    Document document = world.document();
    Environment environment = Environment.of(Environment.settings(document));
    Image panorama = document.library().panorama();
    Sky sky = new Sky((float) Math.toRadians(environment.sunElevation()));
    float sunTurn = (float) Math.toRadians(environment.sunAzimuth() - 90);
    Vector3f toSun = sky.toSun().rotateY(sunTurn);
    Vector3f sunlight = sky.sunlight().mul(environment.sunStrength());
    List<Lighting.Lamp> lamps = new ArrayList<>();
    boolean ownSun = false;
    for (Lights.Placed lamp : lights.in(world)) {
      Light light = lamp.light();
      // A scene that brings a sun would be lit twice by ours as well.
      if (light.type() == Light.Type.DIRECTIONAL && !ownSun) {
        ownSun = true;
        toSun.set(lamp.direction()).negate();
        sunlight = light.colour().rgb().mul(light.intensity());
      } else {
        lamps.add(
            new Lighting.Lamp(
                light, origin.toScene(lamp.position()), new Vector3f(lamp.direction())));
      }
    }
    return new Lighting(
        surroundings(sky, panorama),
        panorama == null ? sunTurn : (float) Math.toRadians(environment.skyTurn()),
        environment.skyStrength(),
        toSun,
        sunlight,
        lamps,
        (float) Math.pow(2, environment.exposure()),
        environment.toneMapped(),
        shadows ? origin.toScene(extent.of(world)) : Bounds.EMPTY);
  }

  private Surroundings surroundings(Sky sky, @Nullable Image panorama) {
    Object wanted = panorama == null ? sky : panorama;
    if (surroundings == null || !wanted.equals(source)) {
      surroundings = Surroundings.of(panorama == null ? sky.panorama() : decode(panorama, sky));
      source = wanted;
    }
    return surroundings;
  }

  private Panorama decode(Image panorama, Sky otherwise) {
    try {
      return Panorama.decode(Objects.requireNonNull(panorama.bytes()));
    } catch (Refusal e) {
      warnings.accept(
          "The environment %s cannot be shown: %s".formatted(panorama.name(), e.getMessage()));
      return otherwise.panorama();
    }
  }
}
