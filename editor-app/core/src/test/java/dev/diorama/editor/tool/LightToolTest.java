package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.feature.lighting.LightOutline;
import dev.diorama.editor.spatial.Lights;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class LightToolTest {
  private final Tabletop table = new Tabletop();

  @Test
  void aClickAimsTheSelectedLightAtTheSurface() {
    table.cube(3, 0, 1);
    int lamp = add(Light.Type.SPOT);
    table.assertOneStep(ToolId.LIGHT, table.at(3, 1, 1));
    table.assertAt(lamp, 0, 2, 0);
    Tabletop.assertNear(
        new Vector3d(0, 2, 0).fma(Math.sqrt(11), placed(lamp).direction()), 3, 1, 1);
  }

  @Test
  void aSpotsHandlesSetItsReachAndItsCone() {
    int lamp = add(Light.Type.SPOT);
    table.assertOneStep(ToolId.LIGHT, handle(0), table.at(0, -2.5, 0));
    assertThat(placed(lamp).light().range()).isEqualTo(4.5f);
    Vector3d side = table.view().forward().cross(0, -1, 0).normalize();
    table.drag(handle(1), table.at(side.x, 1, side.z));
    table.drag(handle(2), table.at(-side.x, 2 - Math.sqrt(3), -side.z));
    assertThat(Math.toDegrees(placed(lamp).light().outerCone())).isCloseTo(45, within(1e-3));
    assertThat(Math.toDegrees(placed(lamp).light().innerCone())).isCloseTo(30, within(1e-3));
  }

  @Test
  void anAreaLightsHandlesSetItsSizeAndAClickOnOneChangesNothing() {
    int lamp = add(Light.Type.AREA);
    Document before = table.session.document();
    table.click(handle(1));
    assertThat(table.session.document()).isSameAs(before);
    table.drag(handle(1), table.at(1.5, 2, 0));
    table.drag(handle(2), table.at(0, 2, -1));
    assertThat(placed(lamp).light())
        .extracting(Light::width, Light::height)
        .containsExactly(3f, 2f);
  }

  private int add(Light.Type type) {
    table.session.apply(new AddLight(type, "", new Vector3d(0, 2, 0), 1));
    table.camera.frame(new Bounds(-3, -2, -3, 3, 2, 3), 1);
    table.toolbox.activate(ToolId.LIGHT);
    return table.session.selection().active();
  }

  private Pointer handle(int index) {
    List<Vector2dc> corners = table.overlay().get(index).points();
    return table.at(corners.get(0).lerp(corners.get(2), 0.5, new Vector2d()), false);
  }

  private Lights.Placed placed(int node) {
    return LightOutline.lightAt(table.session.world(), node).orElseThrow();
  }
}
