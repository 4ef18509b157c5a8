package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;

/** Puts another picture in a library texture, for all that use it. */
public record ReplaceImage(int image, ImageFile file) implements Change {
  @Override
  public Set<Path> filesRead() {
    return file.source() == null ? Set.of() : Set.of(file.source().file());
  }

  @Override
  public String label() {
    return "Replace texture";
  }

  @Override
  public void apply(Draft draft) {
    Entry old = draft.model().get(Kind.IMAGE, image);
    if (old == null) {
      return;
    }
    Source was = draft.before().library().imageSources().get(image);
    Source now = file.source();
    boolean sameFile = was != null && now != null && was.file().equals(now.file());
    if (sameFile && Objects.equals(was, now) && old.bytes() != null) {
      return;
    }
    var json = sameFile ? old.json() : old.json().without("uri").with("name", file.name());
    boolean modelsOwn = old.json().has("uri") && (sameFile || old.bytes() == null);
    Blob bytes = modelsOwn ? file.asStored() : file.bytes();
    draft.model().set(Kind.IMAGE, image, new Entry(json.without("mimeType"), bytes));
    Library.IMAGE_SOURCE.set(draft, image, now);
    dropAlternateFormats(draft);
  }

  /**
   * A glTF texture can offer its image in a second format, such as WebP. That one must go, or
   * viewers that prefer it would still show the old picture.
   */
  private void dropAlternateFormats(Draft draft) {
    Table textures = draft.before().model().table(Kind.TEXTURE);
    for (int id : textures.ids().toArray()) {
      Entry texture = textures.get(id);
      if (texture.json().has("extensions")
          && References.to(Kind.IMAGE, Kind.TEXTURE, texture.json()).stream()
              .anyMatch(source -> source == image)) {
        draft
            .model()
            .set(
                Kind.TEXTURE,
                id,
                texture.renumbered(
                    Kind.TEXTURE,
                    (kind, other) -> kind == Kind.IMAGE && other != image ? -1 : other));
      }
    }
  }
}
