package dev.diorama.render;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A fixture for the path tracer and the baker, with solids to build rooms of. */
abstract class TracedFixture extends LitRendererFixture {
  static final Vector3f UP = new Vector3f(0, 1, 0);
  static final String MATT = "'KHR_materials_specular': {'specularFactor': 0}";
  static final Material GLASS =
      gltf(
          "{'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0, 'baseColorFactor': [0.5, 0.5, 0.5, 1]},"
              + " 'doubleSided': true, 'extensions': {"
              + MATT
              + ", 'KHR_materials_transmission': {'transmissionFactor': 1}}}");

  private int nodes;

  /** A speck of glass gives every test the same shader variant, which takes seconds to compile. */
  TracedFixture() {
    place(nodes++, GLASS, at(0, -3, 0).scale(1e-4f));
  }

  /** A Lambertian surface of this albedo. */
  static Material lambert(double albedo, String more) {
    return gltf(
        "{'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorFactor': [%s, %s, %s, 1]}, 'extensions': {%s}%s}"
            .formatted(albedo, albedo, albedo, MATT, more));
  }

  static Geometry cube() {
    return shape(BasicShape.CUBE);
  }

  static Geometry shape(BasicShape shape) {
    return shape.model().mesh(0).getFirst().shape().decode();
  }

  int add(Geometry geometry, Material material, Matrix4x3f where) {
    scene.place(nodes, mesh(new RenderPrimitive(scene.add(geometry), material, Map.of())), where);
    return nodes++;
  }

  static Lighting.PunctualLight lamp(float candela, float x, float y, float z) {
    return new Lighting.PunctualLight(
        new Light(Light.Type.POINT, Rgba.WHITE, candela, 1000, 0, 1), new Vector3f(x, y, z), UP);
  }

  static View looking(Vector3fc eye, Vector3fc target, int side) {
    Vector3f up =
        Math.abs(eye.y() - target.y()) > 0.99 * eye.distance(target) ? new Vector3f(0, 0, -1) : UP;
    return like(
        lit(side, side),
        new Matrix4x3f().lookAt(eye, target, up).invert(),
        new Lens.Perspective(1, 0.01f, Float.POSITIVE_INFINITY),
        View.Mode.LIT,
        false);
  }

  Picture trace(View view, DepthOfField lens, int samples) {
    try (TracedPicture picture = scene.trace(view, lens)) {
      while (!picture.refine(samples)) {
        Thread.onSpinWait();
      }
      return Picture.of(picture.draw(view), view);
    }
  }

  Picture trace(View view, int samples) {
    return trace(view, DepthOfField.NONE, samples);
  }

  /** The linear green of each pixel. */
  static DoubleSummaryStatistics greens(Picture picture) {
    return IntStream.range(0, picture.width() * picture.height())
        .mapToDouble(i -> green(picture, i % picture.width(), i / picture.width()))
        .summaryStatistics();
  }

  static double green(Picture picture, int x, int y) {
    return Rgba.ofSrgb(picture.rgb(x, y)).green();
  }
}
