package dev.diorama.editor.feature.bake;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.RecordType;
import org.jspecify.annotations.Nullable;

/**
 * A project's baked light. It identifies instances and lights by their {@link Signatures} and not
 * by their nodes. So no edit, merge or undo has to update it: whatever has changed is no longer
 * found in it.
 *
 * @param layout as {@link BakeLayout} writes it
 * @param scene the {@link StaticScene#fingerprint} of what was baked
 */
public record Bake(BakedLight light, Blob layout, long scene) {
  public static final ColumnComponent<Bake> COMPONENT =
      ColumnComponent.setting("bake", () -> RecordType.of(Bake.class));

  public static @Nullable Bake of(Document document) {
    return COMPONENT.get(document, 0);
  }

  /** It looks at every node, so call it from a worker. */
  public boolean isOutOfDate(World world) {
    return StaticScene.of(world).fingerprint() != scene;
  }

  /** Puts a new bake to use. */
  public record Using(Bake bake, int lightmapped, int probeLit) implements Change {
    @Override
    public String label() {
      return "Bake light";
    }

    @Override
    public void apply(Draft draft) {
      COMPONENT.set(draft, 0, bake);
      draft.report().answer("lightmapped", Json.of(lightmapped));
      draft.report().answer("probeLit", Json.of(probeLit));
    }
  }
}
