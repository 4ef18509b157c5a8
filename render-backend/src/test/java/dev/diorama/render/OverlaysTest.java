package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Background;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class OverlaysTest extends RendererFixture {
  private static final int ORANGE = 0xffa230;
  private static final float QUARTER_TURN = (float) Math.PI / 2;

  @Test
  void anOutlineSurroundsTheSelectedNodeAndGoesWithTheSelection() {
    MeshHandle blue = mesh(painted(square, BLUE));
    scene.place(1, blue, at(4, 4, 0).scale(8));
    scene.place(70_001, blue, at(20, 4, 0).scale(8));
    BitSet selection = new BitSet();
    selection.set(70_001);
    scene.select(selection);
    Picture picture = draw(flat(32, 16));
    picture.assertShows(19, 8, ORANGE);
    picture.assertShows(24, 12, ORANGE);
    picture.assertShows(24, 8, BLUE);
    picture.assertShows(3, 8, BLACK);
    assertThat(picture.triangles()).isEqualTo(4);

    scene.select(BitSet.valueOf(new long[] {2}));
    picture = draw(flat(32, 16));
    picture.assertShows(19, 8, BLACK);
    picture.assertShows(3, 8, ORANGE);
  }

  @Test
  void theGridHasARedXAxisAndABlueZAxis() {
    var above = at(0, 50, 0).rotateX(-QUARTER_TURN);
    Picture picture = draw(gridded(above, new Lens.Orthographic(2, 2, 1, 100)));
    assertThat(picture.rgb(90, 50) >> 16).isGreaterThan(2 * (picture.rgb(90, 50) & 255));
    assertThat(picture.rgb(50, 90) & 255).isGreaterThan(2 * (picture.rgb(50, 90) >> 16));
    assertThat(picture.rgb(75, 62)).isNotEqualTo(BLACK);
    picture.assertShows(62, 62, BLACK);
  }

  @Test
  void aFloorAtGroundLevelHidesTheGridAndNoneIsInTheSky() {
    View view =
        gridded(
            at(0.3f, 2, 5).rotateX(-0.2f), new Lens.Perspective(1, 0.1f, Float.POSITIVE_INFINITY));
    assertThat(colours(draw(view), 0, 50)).isGreaterThan(10);
    assertThat(colours(draw(view), 72, 101)).isOne();
    scene.place(
        0, mesh(painted(square, GREEN)), at(-100, 0, 100).rotateX(-QUARTER_TURN).scale(200));
    assertThat(colours(draw(view), 0, 60)).isOne();
  }

  private static long colours(Picture picture, int fromRow, int toRow) {
    int width = picture.width();
    return IntStream.range(fromRow * width, toRow * width)
        .map(i -> picture.rgb(i % width, i / width))
        .distinct()
        .count();
  }

  private static View gridded(Matrix4x3f camera, Lens lens) {
    return new View(
        camera,
        new Vector3f(),
        lens,
        101,
        101,
        4,
        View.Mode.UNLIT,
        false,
        new Background.Colour(BLACK),
        1,
        0,
        View.Encoding.STRAIGHT_RGBA);
  }
}
