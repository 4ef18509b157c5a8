package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Tangents;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.PrefilteredEnvironment;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BrdfTest extends LitRendererFixture {
  private static final Vector3f UP = new Vector3f(0, 0, 1);

  @Test
  void whiteMaterialsVanishInAWhiteFurnace() {
    List<String> layers =
        List.of(
            "",
            "'KHR_materials_ior': {'ior': 2.4}",
            "'KHR_materials_specular': {'specularFactor': 0.3}",
            "'KHR_materials_clearcoat': {'clearcoatFactor': 1, 'clearcoatRoughnessFactor': 0.4}",
            "'KHR_materials_sheen': {'sheenColorFactor': [1, 1, 1], 'sheenRoughnessFactor': 0.5}",
            "'KHR_materials_transmission': {'transmissionFactor': 0.7}");
    int node = 0;
    for (int y = 0; y < 3 * layers.size(); y++) {
      for (int x = 0; x < 20; x++) {
        Material material =
            gltf(
                "{'pbrMetallicRoughness': {'metallicFactor': %s, 'roughnessFactor': %s}, 'extensions': {%s}}"
                    .formatted(y % 3 / 2f, x % 5 / 4f, layers.get(y / 3)));
        float tilt = x % 4 * 0.5f;
        place(node++, material, at(x, y, 0).rotateY(tilt).scale(1 / (float) Math.cos(tilt), 1, 1));
      }
    }
    light(0.5f, UP, 0);
    Picture picture = draw(flat(20, 3 * layers.size(), 1, true, new View.Background.Sky()));
    for (int i = 0; i < node; i++) {
      picture.assertShows(i % 20, i / 20, grey(0.5));
    }
    // A hole in the picture would have passed, too.
    assertThat(picture.triangles()).isEqualTo(2L * node);
  }

  @Test
  void aSingleLightGivesWhatTheSpecificationsFormulasDo() {
    for (int i = 0; i < 12; i++) {
      String pbr =
          "'baseColorFactor': [0.4, 0.4, 0.4, 1], 'metallicFactor': %s, 'roughnessFactor': %s"
              .formatted(i % 3 / 2f, (i / 3 + 1) / 4f);
      place(i, gltf("{'pbrMetallicRoughness': {%s}}".formatted(pbr)), at(i, 0, 0));
    }
    for (double angle : new double[] {0.3, 0.7, 1.3}) {
      light(0, new Vector3f((float) Math.sin(angle), 0, (float) Math.cos(angle)), 2);
      Picture picture = draw(lit(12, 1));
      for (int i = 0; i < 12; i++) {
        double edge = Math.pow(1 - Math.cos(angle / 2), 5);
        double specular = specular((i / 3 + 1) / 4.0, angle);
        double dielectric = mix(0.4 / Math.PI, specular, mix(0.04, 1, edge));
        double metal = specular * mix(0.4, 1, edge);
        picture.assertShows(i, 0, grey(2 * Math.cos(angle) * mix(dielectric, metal, i % 3 / 2.0)));
      }
    }
  }

  @Test
  void eachExtensionChangesASingleLightAsItsSpecificationSays() {
    double angle = 0.5;
    double edge = Math.pow(1 - Math.cos(angle / 2), 5);
    double lambert = 0.2 / Math.PI;
    double specular = specular(0.5, angle);
    double plain = mix(lambert, specular, mix(0.04, 1, edge));
    Map<String, Double> expected =
        Map.of(
            "ior': {'ior': 3}",
            mix(lambert, specular, mix(0.25, 1, edge)),
            "specular': {'specularFactor': 0.5, 'specularColorFactor': [10, 10, 10]}",
            mix(lambert, specular, 0.5 * mix(0.4, 1, edge)),
            "clearcoat': {'clearcoatFactor': 1, 'clearcoatRoughnessFactor': 0.45}",
            mix(plain, specular(0.45, angle), 0.04),
            "transmission': {'transmissionFactor': 0.5}",
            mix(lambert / 2, specular, mix(0.04, 1, edge)),
            "pbrSpecularGlossiness': {'diffuseFactor': [0.5, 0.5, 0.5, 1], 'specularFactor': [0.3, 0.3, 0.3], 'glossinessFactor': 0.3}",
            mix(0.5 / Math.PI, specular(0.7, angle), mix(0.3, 1, edge)));
    light(0, new Vector3f((float) Math.sin(angle), 0, (float) Math.cos(angle)), 2);
    String base =
        "'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.2, 0.2, 1], 'metallicFactor': 0, 'roughnessFactor': 0.5}";
    expected.forEach((extension, brdf) -> {
      place(
          0,
          gltf("{%s, 'extensions': {'KHR_materials_%s}}".formatted(base, extension)),
          at(0, 0, 0));
      draw(lit(1, 1)).assertShows(0, 0, grey(2 * Math.cos(angle) * brdf));
    });
  }

  @Test
  void emissionIsScaledByItsMapAndItsStrength() {
    Material material =
        gltf(
            "{'emissiveFactor': [0.5, 0.5, 0.5], 'emissiveTexture': {'index': 0}, 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 6}}}");
    var maps = Map.of(Channel.EMISSIVE, texture(0x808080ff, Channel.EMISSIVE));
    scene.place(0, mesh(new RenderPrimitive(square, material, maps)), at(0, 0, 0));
    light(0, UP, 0);
    draw(lit(1, 1)).assertShows(0, 0, grey(3 * Rgba.toLinear(128 / 255.0)));
  }

  @Test
  void anOcclusionMapIsDataAndDimsOnlyTheEnvironment() {
    Material material = diffuseWhite(", 'occlusionTexture': {'index': 0, 'strength': 0.5}");
    var maps = Map.of(Channel.OCCLUSION, texture(0x660000ff, Channel.OCCLUSION));
    scene.place(0, mesh(new RenderPrimitive(square, material, maps)), at(0, 0, 0));
    light(0.5f, UP, 1);
    draw(lit(1, 1)).assertShows(0, 0, grey(0.5 * 0.7 + 1 / Math.PI));
  }

  @Test
  void aNormalMapLeansTheSameWayHoweverItsTangentsCameAndItsInstanceIsTurnedOver() {
    Geometry plain = square(1);
    float[] given = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    List<Geometry> geometries =
        List.of(
            new Geometry(
                plain.topology(),
                plain.positions(),
                plain.normals(),
                given,
                plain.uv0(),
                null,
                null,
                plain.indices()),
            Tangents.addTo(plain, 0),
            plain,
            new Geometry(
                plain.topology(),
                plain.positions(),
                null,
                null,
                plain.uv0(),
                null,
                null,
                plain.indices()));
    Material material = diffuseWhite(", 'doubleSided': true, 'normalTexture': {'index': 0}");
    var maps = Map.of(Channel.NORMAL, texture(0xb3c0e0ff, Channel.NORMAL));
    Vector3f lean = new Vector3f(0xb3, 0xc0, 0xe0).div(127.5f).sub(1, 1, 1).normalize();
    Vector3f toSun = new Vector3f(0.3f, 0.2f, 1).normalize();
    light(0, toSun, 2);
    for (Geometry geometry : geometries) {
      MeshHandle mesh = mesh(new RenderPrimitive(scene.add(geometry), material, maps));
      for (int flips = 0; flips < 8; flips++) {
        var signs = new Vector3f(1 - (flips & 1) * 2, 1 - (flips & 2), 1 - (flips & 4) / 2);
        scene.place(
            0, mesh, at(0.5f, 0.5f, 0).scale(signs).scale(3, 7, 0.2f).translate(-0.3f, -0.6f, 0));
        // Turned over in Z, it is the back that is seen.
        Vector3f normal = lean.mul(signs, new Vector3f()).mul(signs.z);
        draw(lit(1, 1)).assertShows(0, 0, grey(2 * normal.dot(toSun) / Math.PI));
      }
    }
  }

  @Test
  void aMirrorShowsThePartOfThePanoramaThatItFaces() {
    PrefilteredEnvironment halves =
        PrefilteredEnvironment.of(Panorama.of(64, to -> new Vector3f(to.x() > 0 ? 0.6f : 0.1f)));
    place(0, gltf("{'pbrMetallicRoughness': {'roughnessFactor': 0}}"), at(0, 0, 0));
    place(1, diffuseWhite(""), at(1, 0, 0));
    for (int side : new int[] {-1, 1}) {
      float turn = (float) (side * Math.PI / 2);
      scene.setLighting(new Lighting(halves, turn, 1, UP, new Vector3f(), List.of(), 1, false));
      Picture picture = draw(lit(2, 1));
      // A quarter turn the other way brings +X round to +Z.
      picture.assertShows(0, 0, grey(side < 0 ? 0.6 : 0.1));
      picture.assertShows(1, 0, grey(side < 0 ? 0.6 : 0.1));
    }
  }

  @Test
  void glassTintsWhatIsBehindItAndBlursItWhenRough() {
    for (int x = 0; x < 32; x++) {
      scene.place(
          x,
          mesh(
              new RenderPrimitive(
                  square, gltf("{'extensions': {'KHR_materials_unlit': {}}}"), Map.of())),
          at(2 * x, 0, 0).scale(1, 64, 1));
    }
    String glass =
        "{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.5, 0.5, 1], 'metallicFactor': 0, 'roughnessFactor': %s}, 'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}, 'KHR_materials_specular': {'specularFactor': 0}}}";
    place(32, gltf(glass.formatted(0)), at(0, 0, 1).scale(32, 64, 1));
    place(33, gltf(glass.formatted(1)), at(32, 0, 1).scale(32, 64, 1));
    light(0, UP, 0);
    Picture picture = draw(lit(64, 64));
    picture.assertShows(10, 32, grey(0.5));
    picture.assertShows(11, 32, BLACK);
    picture.assertShows(40, 32, grey(0.25));
    picture.assertShows(41, 32, grey(0.25));
  }

  /** Appendix B's specular_brdf, seen head on. */
  private static double specular(double roughness, double lightAngle) {
    double a2 = Math.pow(roughness, 4);
    double nl = Math.cos(lightAngle);
    double nh = Math.cos(lightAngle / 2);
    double distribution = a2 / (Math.PI * Math.pow(nh * nh * (a2 - 1) + 1, 2));
    return distribution * 0.5 / (nl + Math.sqrt(a2 + (1 - a2) * nl * nl));
  }

  private static double mix(double from, double to, double share) {
    return from + (to - from) * share;
  }
}
