package dev.diorama.editor.workspace;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document that has been read, and waits to be shown.
 *
 * @param inputs the files that it was read from
 * @param index made ahead for a window, so that the document can be shown at once
 * @param subject what the camera first looks at; null if it stays where it is
 */
public record Opened(
    ProjectLocation location,
    List<Path> inputs,
    Outcome<Document> read,
    SceneIndex index,
    @Nullable Bounds subject) {
  private static final Bounds SAMPLE_VILLAGE = new Bounds(-15, -4, -15, 15, 4, 15);

  /** For a window it adds the basic shapes here, so that they do not count as unsaved work. */
  static Opened of(
      ProjectLocation location, List<Path> inputs, Outcome<Document> read, Frontend frontend) {
    if (!frontend.isInteractive()) {
      return new Opened(location, inputs, read, SceneIndex.EMPTY, Bounds.EMPTY);
    }
    Document document = AddShapes.into(read.value());
    SceneIndex index = SceneIndex.EMPTY.update(World.of(document));
    return new Opened(
        location,
        inputs,
        new Outcome<>(document, read.warnings(), read.isPartial()),
        index,
        index.bounds());
  }

  static Opened untitled(Frontend frontend) {
    return of(
        ProjectLocation.untitled("Untitled"),
        List.of(),
        new Outcome<>(Document.empty(), List.of()),
        frontend);
  }

  static Opened sample(Frontend frontend) {
    Opened whole =
        of(
            ProjectLocation.untitled("Sample"),
            List.of(),
            new Outcome<>(Sample.document(), List.of()),
            frontend);
    return new Opened(whole.location, List.of(), whole.read, whole.index, SAMPLE_VILLAGE);
  }

  public Document document() {
    return read.value();
  }

  Opened keepingTheView() {
    return new Opened(location, inputs, read, index, null);
  }
}
