package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.Ungroup;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.Rotate;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FarFromTheOriginTest {
  private static final Vector3dc SITE = new Vector3d(9_876_543.211, 1_234.567, -7_654_321.987);

  @TempDir Path folder;
  private final Tabletop table = new Tabletop();

  @Test
  void editsKeepAMillimetre() {
    int post = table.cube(SITE.x(), SITE.y(), SITE.z());
    table.session.history().apply(new Move(Targets.SELECTION, new Vector3d(0.001, 1, 0), false));
    assertThat(table.origin(post).sub(SITE).distance(0.001, 1, 0)).isLessThan(1e-6);

    table.session.history().apply(new Group(Targets.SELECTION, ""));
    Pivot pivot = new Pivot(Pivot.About.CENTRE, false);
    table
        .session
        .history()
        .apply(
            new Rotate(
                Targets.SELECTION,
                Math.toDegrees(0.7),
                new Vector3d(0, 1, 0),
                pivot.about(),
                false));
    table.session.history().apply(new Ungroup(Targets.SELECTION));
    assertThat(table.origin(post).sub(SITE).distance(0.001, 1, 0)).isLessThan(1e-6);
  }

  @Test
  void aStampLandsOnTheSurfaceUnderThePointer() {
    table.cube(0, 0, 0);
    table.cube(SITE.x(), SITE.y(), SITE.z());
    table.camera.frame(table.session.focus(), 1);
    table.toolbox.activate(Toolbox.ToolId.STAMP);
    table.click(table.at(SITE.x() + 0.123, SITE.y() + 1, SITE.z() - 0.321));
    assertThat(
            table.origin(table.session.selection().active()).sub(SITE).distance(0.123, 1, -0.321))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"site.diorama", "site.glb", "instanced.glb"})
  void filesKeepAMillimetre(String name) {
    List<Vector3dc> places =
        List.of(new Vector3d(), SITE, SITE.add(0.15, 0, 0.001, new Vector3d()));
    places.forEach(place -> table.cube(place.x(), place.y(), place.z()));
    Path file = folder.resolve(name);
    Model model = FlatScene.of(table.session.document()).model();
    switch (name) {
      case "site.diorama" -> ProjectFile.write(table.session.document(), file, Progress.NONE);
      case "site.glb" -> GltfWriter.writeGlb(model, file, Progress.NONE);
      default -> GltfWriter.writeGlb(GpuInstancing.batch(model), file, Progress.NONE);
    }
    World world = World.of(Scenes.open(file).document());
    List<Vector3d> found =
        Scenes.nodes(world.document(), ".*")
            .filter(node -> world.document().nodes().mesh(node) >= 0)
            .mapToObj(node -> world.origin(node, new Vector3d()))
            .toList();
    assertThat(found).hasSize(3);
    assertThat(places).allMatch(place -> found.stream().anyMatch(at -> at.distance(place) < 5e-4));
  }
}
