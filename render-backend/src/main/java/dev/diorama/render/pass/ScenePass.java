package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.assets.material.Sampler;
import dev.diorama.render.View;
import dev.diorama.render.View.Mode;
import dev.diorama.render.pass.DrawQueue.Order;
import dev.diorama.render.pass.LightPass.LightData;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.Layer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Bindings;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4fc;

/**
 * All that is tested against the scene's depth: opaque and masked surfaces, their occlusion, the
 * grid, glass, then blended surfaces. The result is linear light with premultiplied alpha, and no
 * background yet. It is one render pass, unless occlusion or glass must read what is there so far.
 */
final class ScenePass implements Resource {
  private static final int LIGHT = VK_FORMAT_R16G16B16A16_SFLOAT;
  private static final Sampler BLURRING = Sampler.DEFAULT.clamped();

  private final Gpu gpu;
  private final Culling culling;
  private final Surfaces surfaces;
  private final Specks specks;
  private final GridPass grid;
  private final OcclusionPass occlusion;
  private final DrawQueue solid;
  private final List<DrawQueue> blended;
  private final Target light;
  private final Target samples;
  private final Target depth;
  private final Target depthSamples;
  private final Target behind;
  private final ImageSampler blurring;

  ScenePass(Gpu gpu, Pipelines pipelines, Culling culling) {
    this.gpu = gpu;
    this.culling = culling;
    surfaces = new Surfaces(gpu, pipelines);
    specks = new Specks(gpu, pipelines);
    grid = new GridPass(gpu, pipelines);
    occlusion = new OcclusionPass(gpu, pipelines);
    solid = new DrawQueue(gpu, List.of(Layer.SOLID), Order.BY_BATCH, false);
    blended =
        Arrays.stream(Layer.values())
            .filter(layer -> layer != Layer.SOLID)
            .map(layer -> new DrawQueue(gpu, List.of(layer), Order.BACK_TO_FRONT, false))
            .toList();
    light = new Target(gpu);
    samples = new Target(gpu);
    depth = new Target(gpu);
    depthSamples = new Target(gpu);
    behind = new Target(gpu);
    blurring = new ImageSampler(gpu, BLURRING, ImageSampler.Use.LOOKUP);
  }

  /** {@code last} draws over all the rest, within the render pass. */
  Image record(
      Contents scene,
      View view,
      LightData lighting,
      Matrix4fc toClip,
      Buffer triangles,
      Consumer<Attachments> last) {
    boolean shaded = view.lit() || view.mode() == Mode.UNLIT;
    float widest = shaded ? specks.widest(scene, view.width(), view.height(), view.samples()) : 0;
    Sight sight = Sight.ofCamera(scene, view, toClip, view.samples(), widest);
    culling.fill(solid, scene, sight, triangles);
    blended.forEach(queue -> culling.fill(queue, scene, sight, triangles));

    Image result = light.fit(view, LIGHT, 1);
    Image depths = depth.fit(view, Target.DEPTH, 1);
    var targets =
        view.samples() == 1
            ? new Attachments(result, depths, null, true)
            : new Attachments(
                samples.fit(view, LIGHT, view.samples()),
                depthSamples.fit(view, Target.DEPTH, view.samples()),
                null,
                true);
    var steps = new Steps(targets, !sight.hasSpecks(solid));
    var opaque = style(view, lighting, view.shadowed(), targets, toClip);
    var style = style(view, lighting, false, targets, toClip);

    steps.add(specks.draw(solid, scene, sight, opaque, targets));
    steps.add(() -> surfaces.draw(solid, scene, opaque, state -> !state.isGlass()));
    if (view.shadowed()) {
      steps.finishInto(depths);
      occlusion.measure(view, depths);
      steps.add(() -> occlusion.apply(targets));
    }
    steps.add(() -> grid.draw(view, targets));
    if (view.lit()
        && scene.batches().groups().stream().anyMatch(group -> group.state().isGlass())) {
      steps.finishInto(result);
      keepBehindGlass(view, result);
    }
    steps.add(() -> surfaces.draw(solid, scene, style, DrawState::isGlass));
    steps.add(() -> blended.forEach(queue -> surfaces.draw(queue, scene, style)));
    steps.add(() -> last.accept(targets));
    steps.finishInto(result);
    return result;
  }

  int solidParts() {
    return solid.capacity;
  }

  @Override
  public void close() {
    specks.close();
    solid.close();
    blended.forEach(DrawQueue::close);
    occlusion.close();
    List.of(light, samples, depth, depthSamples, behind).forEach(Target::close);
    gpu.timeline().retire(blurring);
  }

  private void keepBehindGlass(View view, Image picture) {
    int levels = Integer.SIZE - Integer.numberOfLeadingZeros(view.width() | view.height());
    Image copy = behind.fit(view.width(), view.height(), LIGHT, levels);
    copy.shrinkFrom(picture);
    gpu.commands().bind(Bindings.Sampled.BEHIND, copy, blurring);
  }

  /** The switches are in the order of the constants in the fragment shader. */
  private static Surfaces.Style style(
      View view, LightData light, boolean ambientInAlpha, Attachments on, Matrix4fc toClip) {
    Mode mode = view.mode();
    return switch (mode) {
      case LIT, UNLIT ->
          new Surfaces.Style(
              Shader.SURFACE_COLOUR,
              view.lit(),
              Coverage.SOLID,
              List.of(
                  light.shadows().count() > 0,
                  light.lamps().grid().w() > 0,
                  ambientInAlpha,
                  view.background() instanceof View.Background.Sky),
              on.formats(),
              toClip);
      case WIREFRAME, NORMALS, UV_CHECKER ->
          new Surfaces.Style(
              Shader.SURFACE_INSPECT,
              true,
              mode == Mode.WIREFRAME ? Coverage.WIRE : Coverage.SOLID,
              List.of(mode == Mode.NORMALS, mode == Mode.UV_CHECKER),
              on.formats(),
              toClip);
    };
  }

  /** Draws that wait to share a render pass. */
  private final class Steps {
    private final Attachments on;
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean clear;

    Steps(Attachments on, boolean clear) {
      this.clear = clear;
      this.on = on;
    }

    void add(Runnable draws) {
      waiting.add(draws);
    }

    /** Runs them, and leaves the colour or the depth in an image of one sample a pixel. */
    void finishInto(Image wanted) {
      Image resolved = on.formats().samples() > 1 ? wanted : null;
      gpu.commands()
          .render(
              new Attachments(on.colour(), on.depth(), resolved, clear),
              () -> waiting.forEach(Runnable::run));
      waiting.clear();
      clear = false;
    }
  }
}
