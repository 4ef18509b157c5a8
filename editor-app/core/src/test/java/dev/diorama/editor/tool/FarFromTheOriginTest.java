package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.edit.Group;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.edit.Transform;
import dev.diorama.editor.edit.Ungroup;
import dev.diorama.editor.export.FlatScene;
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
    table.bench.history().apply(new Move(table.bench.world(), new Vector3d(0.001, 1, 0)));
    assertThat(table.origin(post).sub(SITE).distance(0.001, 1, 0)).isLessThan(1e-6);

    table.bench.history().apply(new Group(table.bench.world()));
    Pivot pivot = new Pivot(Pivot.About.CENTRE, false);
    table
        .bench
        .history()
        .apply(Transform.rotate(table.bench.world(), pivot, new Vector3d(0, 1, 0), 0.7));
    table.bench.history().apply(new Ungroup(table.bench.world()));
    assertThat(table.origin(post).sub(SITE).distance(0.001, 1, 0)).isLessThan(1e-6);
  }

  @Test
  void aStampLandsOnTheSurfaceUnderThePointer() {
    table.cube(0, 0, 0);
    table.cube(SITE.x(), SITE.y(), SITE.z());
    table.navigator.frame(table.bench.focus(), 1);
    table.toolbox.take(Toolbox.Name.STAMP);
    table.click(table.at(SITE.x() + 0.123, SITE.y() + 1, SITE.z() - 0.321));
    assertThat(table.origin(table.bench.selection().active()).sub(SITE).distance(0.123, 1, -0.321))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"site.diorama", "site.glb", "instanced.glb"})
  void filesKeepAMillimetre(String name) {
    List<Vector3dc> places =
        List.of(new Vector3d(), SITE, SITE.add(0.15, 0, 0.001, new Vector3d()));
    places.forEach(place -> table.cube(place.x(), place.y(), place.z()));
    Path file = folder.resolve(name);
    Model model = FlatScene.of(table.bench.document()).model();
    switch (name) {
      case "site.diorama" -> ProjectFile.write(table.bench.document(), file, Progress.NONE);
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
