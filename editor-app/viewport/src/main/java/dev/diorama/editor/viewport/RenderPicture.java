package dev.diorama.editor.viewport;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.workspace.Exporter;
import dev.diorama.editor.workspace.script.Output;
import dev.diorama.editor.workspace.script.ScriptHost;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

@Doc(
    label = "Render",
    value =
        "Draws the scene as it is now, and writes a PNG. With no camera and no eye, it shows the whole scene from +X, +Y and +Z. Answers with the `path`.")
public record RenderPicture(
    Path path,
    @Doc(unit = "px", min = 1, max = Images.MAX_SIDE, otherwise = "1920") int width,
    @Doc(unit = "px", min = 1, max = Images.MAX_SIDE, otherwise = "1080") int height,
    @Doc("A camera node.") @Ref int camera,
    @Doc(value = "Where a free camera stands.", unit = "m") @Nullable Vector3dc eye,
    @Doc(value = "What it looks at.", unit = "m") @Nullable Vector3dc target,
    @Doc(
            value = "Its vertical field of view.",
            unit = "°",
            min = 0.001,
            max = 179.999,
            otherwise = "45")
        double fieldOfView,
    @Doc(otherwise = "\"lit\"") ShadingMode shading,
    @Doc(
            value = "`environment`, `transparent`, or a colour such as `#20a0ff`.",
            otherwise = "\"environment\"")
        String background,
    @Doc(value = "Four samples for each pixel, in place of one.", otherwise = "true")
        boolean multisampled,
    @Doc(value = "The shadows of the sun and of lamps, and ambient occlusion.", otherwise = "true")
        boolean shadows,
    @Doc(
            value = "Every triangle, or the detail levels that the editor draws.",
            otherwise = "\"full\"")
        LodMode detail,
    @Doc(
            value = "That moment of the particles and of each model's clip.",
            unit = "s",
            otherwise = "0")
        double time,
    @Doc("Path traces it, with light that bounces and the camera's depth of field.") boolean traced,
    @Doc(
            value =
                "If it is traced, the paths for each pixel. 0 is 96 on a GPU, and 16 on a software driver.",
            min = 0,
            max = MAX_PATHS,
            otherwise = "0")
        int paths)
    implements Output {
  public static final int MAX_PATHS = 1 << 16;

  /** Takes the picture. {@code moments} gives the world so many seconds after its time. */
  @FunctionalInterface
  public interface Drawing {
    Pixels draw(StillRenderer renderer, DoubleFunction<World> moments, RenderSettings settings);
  }

  @Override
  public JsonObject write(State state, ScriptHost host, Consumer<String> warn) {
    write(state.document(), host.exporter(), warn, once(host.progress()));
    return JsonObject.EMPTY.with("path", path.toString());
  }

  /** The usual way to take it. Only tracing takes long enough to tell of its progress. */
  public Drawing once(Progress progress) {
    return (renderer, moments, settings) ->
        (settings.shading() == ShadingMode.TRACED
                ? renderer.trace(moments.apply(0), settings, paths, progress)
                : renderer.render(moments.apply(0), settings))
            .pixels();
  }

  public void write(Document document, Exporter exporter, Consumer<String> warn, Drawing drawing) {
    if (!FileNames.suffix(path).equals("png")) {
      throw new Refusal(path + " does not end in .png.");
    }
    if (traced && shading != ShadingMode.LIT && shading != ShadingMode.TRACED) {
      throw new Refusal("A traced picture is lit, and takes no other shading.");
    }
    exporter.refuseToReplaceInput(document, path);
    World world = World.of(document);
    AnimationEvaluator motion = AnimationEvaluator.NONE.update(world);
    motion.warnings().forEach(warn);
    DoubleFunction<World> moments =
        since -> motion.isStill() ? world : motion.at(world, time + since);
    RenderSettings settings =
        new RenderSettings(
            view(moments),
            width,
            height,
            traced ? ShadingMode.TRACED : shading,
            multisampled ? 4 : 1,
            shadows,
            Backdrop.parse(background)
                .orElseThrow(() ->
                    JsonCursor.of("background", Json.of(background))
                        .mustBe("environment, transparent, or a colour such as #20a0ff")));
    Pixels pixels;
    try (StillRenderer renderer = new StillRenderer(detail, warn)) {
      pixels = drawing.draw(renderer, moments, settings);
    }
    AtomicFile.write(path, Images.encodePng(pixels)::writeTo);
  }

  private Camera view(DoubleFunction<World> moments) {
    if (camera >= 0 && eye == null && target == null) {
      World world = moments.apply(0);
      if (!world.isPresent(camera) || world.document().nodes().link(camera, "camera") < 0) {
        throw new Refusal(
            "%s is no camera of the shown scene."
                .formatted(NodeNames.of(world.document(), camera)));
      }
      return Camera.of(world, camera);
    }
    if (camera < 0 && eye != null && target != null && !eye.equals(target)) {
      return Camera.lookingAt(eye, target, Math.toRadians(fieldOfView));
    }
    if (eye != null || target != null) {
      throw new Refusal("A free camera needs an eye and a target that differ, and no camera node.");
    }
    // The framing is that of time 0, so that the pictures of several times line up.
    return Camera.framing(
        moments.apply(-time).bounds(), Camera.THREE_QUARTERS, (float) width / height);
  }
}
