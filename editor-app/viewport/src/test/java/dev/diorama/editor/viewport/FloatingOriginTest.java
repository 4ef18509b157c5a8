package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class FloatingOriginTest {
  @Test
  void thePictureAtTenThousandKilometresIsTheSameAsAtTheOrigin() {
    List<Vector3dc> sites =
        List.of(new Vector3d(), new Vector3d(9_876_543.211, 1_234.567, -7_654_321.987));
    State state = Scenes.empty().after(new AddShapes());
    for (Vector3dc site : sites) {
      state = Scenes.place(state, "cube", site.x(), site.y(), site.z());
      state = Scenes.place(state, "cube", site.x() + 1.013, site.y() + 0.2, site.z());
    }
    try (StillRenderer stills = new StillRenderer(_ -> {})) {
      List<byte[]> pictures = new ArrayList<>();
      for (Vector3dc site : sites) {
        Camera camera =
            Camera.lookingAt(
                site.add(0.5, 0.9, 1.5, new Vector3d()),
                site.add(0.5, 0.9, 0, new Vector3d()),
                0.5);
        RenderSettings settings =
            new RenderSettings(camera, 200, 200, ShadingMode.UNLIT, 1, false, Backdrop.TRANSPARENT);
        pictures.add(stills.render(World.of(state.document()), settings).pixels().rgba());
      }
      byte[] near = pictures.getFirst();
      assertThat(IntStream.range(0, 200).filter(x -> near[4 * (200 * 150 + x) + 3] == 0).count())
          .as("the gap's pixels")
          .isBetween(3L, 5L);
      assertThat(pictures.getLast()).isEqualTo(near);
    }
  }
}
