package dev.diorama.editor.feature.library;

import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Library;
import java.util.List;

/** The commands of the library. */
public final class LibraryFeature {
  public static final Feature FEATURE =
      new Feature(
          "Library",
          Library.COMPONENTS,
          List::of,
          List.of(),
          List.of(
              Import.class,
              AddShapes.class,
              Place.class,
              ReplaceModel.class,
              RemoveModel.class,
              ReplaceTexture.class,
              UnloadTextures.class,
              Reload.class,
              Relink.class));

  private LibraryFeature() {}
}
