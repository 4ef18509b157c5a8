package dev.diorama.editor.bench;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.RenderSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Quaterniondc;
import org.joml.Vector3d;

/** Has Blender's Cycles render a world under Diorama's light, through scripts/cycles.py. */
final class CyclesRender {
  /** A picture, and the processor seconds that it took. */
  record Timed(Pixels picture, double seconds) {}

  private final Path script;
  private final Path stem;

  /** Its files begin with {@code stem}. */
  CyclesRender(Path script, Path stem, World world, RenderSettings settings) throws IOException {
    this.script = script;
    this.stem = stem;
    PreparedExport.of(FlatScene.of(world.document()).model(), ExportFormat.GLB, "", List.of())
        .write(file(".glb"), Progress.NONE);
    Files.writeString(file(".json"), JsonText.write(describe(world, settings)));
  }

  Timed render(int samples, int seed) throws IOException {
    Path picture = file("-cycles-%d.png".formatted(samples));
    // Debian's Blender takes its modules from the first Python on the path.
    Process blender =
        new ProcessBuilder(
                "env",
                "PATH=/usr/bin:/bin",
                "blender",
                "-b",
                "--python-exit-code",
                "1",
                "-P",
                script.toString(),
                "--",
                file(".glb").toString(),
                file(".json").toString(),
                picture.toString(),
                "" + samples,
                "" + seed)
            .redirectErrorStream(true)
            .start();
    String said = new String(blender.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Matcher seconds = Pattern.compile("(?m)^seconds (.*)").matcher(said);
    if (blender.onExit().join().exitValue() != 0 || !seconds.find()) {
      throw new IOException(said);
    }
    return new Timed(Images.decode(Blob.read(picture)), Double.parseDouble(seconds.group(1)));
  }

  private Path file(String ending) {
    return Path.of(stem + ending);
  }

  private static JsonObject describe(World world, RenderSettings settings) {
    Environment environment = Environment.of(world.document());
    Panorama sky = environment.sky().panorama();
    Quaterniondc turn = settings.camera().orientation();
    return JsonObject.EMPTY
        .with("size", Json.array(Stream.of(Json.of(settings.width()), Json.of(settings.height()))))
        .with("eye", Json.array(settings.camera().eye()))
        .with(
            "orientation",
            Json.array((float) turn.w(), (float) turn.x(), (float) turn.y(), (float) turn.z()))
        .with("fieldOfView", Json.of(((Lens.Perspective) settings.camera().lens()).fieldOfView()))
        .with("exposure", Json.of(environment.exposure()))
        .with("toSun", Json.array(new Vector3d(environment.toSun())))
        .with("sunlight", Json.array(new Vector3d(environment.sunlight())))
        .with(
            "sky",
            JsonObject.EMPTY
                .with("rows", sky.height())
                .with("rgb", Json.array(sky.rgb()))
                .with("turn", Json.of(environment.sunTurn())))
        .with("lamps", Json.array(new Lights().in(world).stream().map(CyclesRender::describe)));
  }

  private static JsonObject describe(Lights.Placed lamp) {
    Light light = lamp.light();
    return JsonObject.EMPTY
        .with("position", Json.array(lamp.position()))
        .with("direction", Json.array(lamp.direction()))
        .with("colour", Json.array(new Vector3d(light.colour().rgb())))
        .with("candela", Json.of(light.intensity()))
        .with("reach", Json.of(light.reach(1)))
        .with(
            "cone",
            light.type() == Light.Type.SPOT
                ? Json.array(light.innerCone(), light.outerCone())
                : null);
  }
}
