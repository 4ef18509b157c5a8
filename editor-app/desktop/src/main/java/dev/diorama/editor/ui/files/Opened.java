package dev.diorama.editor.ui.files;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.project.Outcome;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.List;

/**
 * A document with all worked out that takes time, so that it can be shown at once.
 *
 * @param subject what the camera first looks at
 */
record Opened(
    ProjectLocation origin, World world, SceneIndex index, Bounds subject, List<String> warnings) {
  private static final Bounds SAMPLE_VILLAGE = new Bounds(-15, -4, -15, 15, 4, 15);

  static Opened of(ProjectLocation origin, Outcome<Document> read) {
    World world = World.of(withBasicShapes(read.value()));
    SceneIndex index = SceneIndex.EMPTY.update(world);
    return new Opened(origin, world, index, index.bounds(), read.warnings());
  }

  static Opened of(ProjectLocation origin, Document document) {
    return of(origin, new Outcome<>(document, List.of()));
  }

  static Opened untitled() {
    return of(ProjectLocation.untitled("Untitled"), Document.empty());
  }

  static Opened sample() {
    Opened whole = of(ProjectLocation.untitled("Sample"), Sample.document());
    return new Opened(whole.origin, whole.world, whole.index, SAMPLE_VILLAGE, List.of());
  }

  /** They are part of the document as opened, so they are no edit. */
  private static Document withBasicShapes(Document document) {
    Import shapes = Import.basicShapes();
    String category = shapes.models().getFirst().category();
    boolean present =
        document.library().models().stream().anyMatch(model -> model.category().equals(category));
    return present ? document : new State(document).after(shapes).document();
  }
}
