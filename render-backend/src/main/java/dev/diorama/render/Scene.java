package dev.diorama.render;

import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.pass.Passes;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.TextureBudget;
import dev.diorama.render.scene.TextureTable;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4x3fc;

/**
 * Meshes placed at numbered nodes. The picture depends only on what is placed where, never on the
 * order of the changes that led there. A change costs what it touches, and a frame costs the CPU
 * one box for every few hundred nodes.
 */
public final class Scene implements AutoCloseable {
  private final Gpu gpu;
  private final TextureTable textures;
  private final TextureBudget budget;
  private final Contents contents;
  private final Passes passes;
  private Lighting lighting = Lighting.EVEN;

  Scene(Gpu gpu, TextureTable textures, TextureBudget budget, Passes passes) {
    this.budget = budget;
    this.gpu = gpu;
    this.textures = textures;
    this.passes = passes;
    contents = new Contents(gpu, textures);
  }

  /** Uploads geometry, unless the scene holds its equal already. */
  public GeometryHandle add(Geometry geometry) {
    return contents.geometry().add(geometry);
  }

  /** Gives geometry its detail levels, from the finest, for views that are simplified. */
  public void simplify(GeometryHandle geometry, List<Lod> levels) {
    contents.batches().simplify(geometry, levels);
  }

  /** The geometry stays for as long as a mesh uses it. */
  public void free(GeometryHandle geometry) {
    contents.geometry().free(geometry);
  }

  public MeshHandle add(List<Surface> parts) {
    return contents.meshes().add(parts);
  }

  /** No node may show the mesh any more. */
  public void free(MeshHandle mesh) {
    contents.meshes().free(mesh);
    contents.figures().forget(mesh);
  }

  /** A mesh like {@code rest}, but with vertices of its own, which bend part by part as given. */
  public MeshHandle addFigure(MeshHandle rest, List<Bending> parts, MeshPose posture) {
    return contents.figures().add(rest, parts, posture);
  }

  /** Bends a figure anew, at every node that shows it. */
  public void pose(MeshHandle figure, MeshPose posture) {
    contents.figures().pose(figure, posture);
  }

  /** The particles to show instead of those so far, as they are at this time in seconds. */
  public void emit(List<Plume> plumes, double time) {
    contents.plumes().set(plumes, time);
  }

  /** Shows a mesh at a node, instead of what was there. Number nodes densely from 0. */
  public void place(int node, MeshHandle mesh, Matrix4x3fc world) {
    contents.instances().place(node, mesh, world);
  }

  public void clear(int node) {
    contents.instances().clear(node);
  }

  /** The nodes to outline, instead of those so far. */
  public void select(BitSet nodes) {
    contents.instances().select(nodes);
  }

  public void light(Lighting next) {
    lighting = next;
  }

  /** Whether to draw only as many triangles as make a difference to the picture. At first, no. */
  public void setSimplified(boolean simplified) {
    contents.setSimplified(simplified);
  }

  /** Says which view is to come, so that the textures that are loaded before it suit it. */
  public void aim(View view) {
    budget.aim(contents, view);
  }

  /** Starts a frame. This waits only if the renderer's last two are both still being drawn. */
  public Frame draw(View view) {
    aim(view);
    contents.flush();
    passes.prepare(lighting);
    long began = System.nanoTime();
    textures.bind();
    Buffer result = passes.record(contents, view, lighting);
    return new Frame(gpu.timeline(), gpu.timeline().submit(), result, passes.solidParts(), began);
  }

  @Override
  public void close() {
    budget.forget(contents);
    passes.close();
    contents.close();
  }
}
