package dev.diorama.editor.feature.prefab;

import dev.diorama.editor.document.Feature;
import java.util.List;

/** The commands of prefabs. */
public final class PrefabFeature {
  public static final Feature FEATURE =
      new Feature(
          "Prefabs",
          List.of(),
          List::of,
          List.of(),
          List.of(MakePrefab.class, UpdatePrefab.class, ApplyOverride.class, SetPivot.class));

  private PrefabFeature() {}
}
