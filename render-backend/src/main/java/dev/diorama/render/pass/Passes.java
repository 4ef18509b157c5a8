package dev.diorama.render.pass;

import dev.diorama.render.Lighting;
import dev.diorama.render.View;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Layout;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.shaders.Shader;

/** A frame, from culling to the copy that the host reads. Each scene has its own. */
public final class Passes implements Resource {
  private final Gpu gpu;
  private final Buffer frameData;
  private final Buffer triangles;
  private final Pipelines pipelines;
  private final Culling culling;
  private final ParticlePass particles;
  private final LightPass lightPass;
  private final ScenePass scenePass;
  private final OutlinePass outline;
  private final FinishPass finish;

  public Passes(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    frameData = new Buffer(gpu, Buffer.Use.DEVICE, Layout.of(FrameData.class).size());
    triangles = new Buffer(gpu, Buffer.Use.DEVICE, Long.BYTES);
    this.pipelines = pipelines;
    culling = new Culling(gpu, pipelines);
    particles = new ParticlePass(gpu, pipelines);
    lightPass = new LightPass(gpu, pipelines, culling);
    scenePass = new ScenePass(gpu, pipelines, culling);
    outline = new OutlinePass(gpu, pipelines, culling);
    finish = new FinishPass(gpu, pipelines);
  }

  /** Uploads what {@link #record} needs. That may submit, so it comes before anything is bound. */
  public void prepare(Lighting lighting) {
    lightPass.load(lighting.surroundings());
  }

  /** Returns a new buffer that will hold the pixels, and then the count of triangles. */
  public Buffer record(Contents scene, View view, Lighting lighting) {
    FrameData frame = FrameData.of(scene.tables(), view);
    Commands commands = gpu.commands();
    commands.barrier();
    commands.write(frameData, frame);
    commands.zero(triangles, Long.BYTES);
    commands.barrier();
    commands.bindFrame(frameData);
    for (var step : scene.figures().steps()) {
      commands.compute(pipelines.compute(Shader.DEFORM), step, step.vertexCount(), 1);
    }
    particles.advance(scene.plumes());

    var lit = lightPass.record(scene, view, frame, lighting);
    Image light =
        scenePass.record(
            scene,
            view,
            lit,
            frame.toClip(),
            triangles,
            targets -> particles.draw(scene.plumes(), frame, targets));
    outline.record(scene, view, frame.toClip(), light);
    Buffer picture = finish.record(view, light, lighting.toneMapped());

    long pixelBytes = 4L * view.width() * view.height();
    Buffer result = new Buffer(gpu, Buffer.Use.READBACK, pixelBytes + Long.BYTES);
    commands.copy(picture, 0, result, 0, pixelBytes);
    commands.copy(triangles, 0, result, pixelBytes, Long.BYTES);
    commands.barrier();
    return result;
  }

  /** In the clusters that the last frame had in sight. */
  public int solidParts() {
    return scenePass.solidParts();
  }

  @Override
  public void close() {
    finish.close();
    outline.close();
    scenePass.close();
    lightPass.close();
    particles.close();
    culling.close();
    gpu.timeline().retire(triangles);
    gpu.timeline().retire(frameData);
  }
}
