package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Projection;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class OverlayShapeTest {
  @Test
  void aPolylineIsBrokenWhereItPassesBehindTheCamera() {
    Camera camera = Camera.lookingAt(new Vector3d(), new Vector3d(0, 0, -1), Camera.FIELD_OF_VIEW);
    List<Vector3d> points =
        DoubleStream.of(-5, -4, -3, 2, -6, 3, -7, -8).mapToObj(z -> new Vector3d(1, 0, z)).toList();
    assertThat(
            OverlayShape.polyline(
                OverlayShape.Style.LINE,
                OverlayShape.Colour.PLAIN,
                new Projection(camera, 800, 600),
                points))
        .extracting(piece -> piece.points().size())
        .containsExactly(3, 2);
  }
}
