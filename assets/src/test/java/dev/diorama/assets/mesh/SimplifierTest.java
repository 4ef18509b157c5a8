package dev.diorama.assets.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimplifierTest {
  private static final int CELLS = 40;
  private static final Geometry LAND = land();
  private static final List<Lod> LEVELS = Simplifier.levelsOf(LAND);

  @TempDir Path folder;

  @Test
  void flatShadedLandLosesMostOfItsTrianglesAndNoneOfItsGround() {
    assertKeepsItsGround(LEVELS);
  }

  @Test
  void simplifiedPartByPartItHasNoCracksAndKeepsItsColours() {
    List<Lod> levels = Simplifier.levelsByParts(LAND, 1000);
    assertKeepsItsGround(levels);
    assertColoursStayApart(levels);
    assertThat(levels.getFirst().indices().length).isLessThan(LAND.indices().length / 4);
  }

  private static void assertKeepsItsGround(List<Lod> levels) {
    assertThat(levels).hasSizeGreaterThan(2);
    assertThat(levels.stream().map(Lod::error).toList()).isSorted().allMatch(error -> error > 0);
    assertThat(levels.getLast().indices().length).isLessThan(LAND.indices().length / 20);
    for (Lod level : levels) {
      double ground = 0;
      for (int i = 0; i < level.indices().length; i += 3) {
        ground += facet(LAND.positions(), level.indices(), i).z / 2;
      }
      assertThat(ground).isBetween(0.999 * CELLS * CELLS, 1.001 * CELLS * CELLS);
    }
  }

  @Test
  void untilItIsTinyNoTriangleSpansTwoColoursOfThePalette() {
    assertColoursStayApart(LEVELS);
  }

  @Test
  void norTwoVertexColours() {
    float[] colours = new float[4 * LAND.vertexCount()];
    for (int i = 0; i < colours.length; i++) {
      colours[i] = LAND.uv0()[i / 4 * 2];
    }
    assertColoursStayApart(
        Simplifier.levelsOf(
            new Geometry(
                LAND.topology(),
                LAND.positions(),
                LAND.normals(),
                null,
                null,
                null,
                colours,
                LAND.indices())));
  }

  private static void assertColoursStayApart(List<Lod> levels) {
    List<Lod> fine = levels.stream().filter(level -> level.error() < CELLS / 8f).toList();
    assertThat(fine).isNotEmpty();
    for (Lod level : fine) {
      int[] corners = level.indices();
      for (int i = 0; i < corners.length; i++) {
        assertThat(LAND.uv0()[2 * corners[i]]).isEqualTo(LAND.uv0()[2 * corners[i - i % 3]]);
      }
    }
  }

  @Test
  void levelsComeFromTheCacheAsTheyWereMade() {
    DiskCache files = new DiskCache(() -> folder, 1 << 30);
    LodCache cache = new LodCache(files);
    assertThat(List.of(cache.levelsOf(LAND), cache.levelsOf(LAND)))
        .usingRecursiveComparison()
        .isEqualTo(List.of(LEVELS, LEVELS));

    files.keep(folder.toFile().list()[0], Blob.of(""));
    assertThat(cache.levelsOf(LAND)).isEmpty();
  }

  /** Rolling, with three vertices of its own for each triangle, and another colour on each half. */
  private static Geometry land() {
    int[] indices = new int[6 * CELLS * CELLS];
    Arrays.setAll(indices, i -> i);
    float[] positions = new float[3 * indices.length];
    float[] normals = new float[positions.length];
    float[] uvs = new float[2 * indices.length];
    for (int i : indices) {
      int x = i / 6 % CELLS + "011010".charAt(i % 6) - '0';
      int y = i / 6 / CELLS + "001011".charAt(i % 6) - '0';
      positions[3 * i] = x;
      positions[3 * i + 1] = y;
      positions[3 * i + 2] = (float) (Math.sin(x / 5.0) * Math.cos(y / 7.0));
      uvs[2 * i] = i < indices.length / 2 ? 10.5f / 256 : 11.5f / 256;
    }
    for (int i = 0; i < normals.length; i++) {
      normals[i] = facet(positions, indices, i / 9 * 3).normalize().get(i % 3);
    }
    return new Geometry(
        Geometry.Topology.TRIANGLES, positions, normals, null, uvs, null, null, indices);
  }

  private static Vector3f facet(float[] positions, int[] indices, int first) {
    Vector3f[] corners = new Vector3f[3];
    Arrays.setAll(
        corners,
        i ->
            new Vector3f(
                Arrays.copyOfRange(positions, 3 * indices[first + i], 3 * indices[first + i] + 3)));
    return corners[1].sub(corners[0]).cross(corners[2].sub(corners[0]));
  }
}
