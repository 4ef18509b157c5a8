package dev.diorama.editor.edit;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Puts models and images in the library, and nothing in the scene. A file that is there already is
 * taken in again, and all its placements and users follow.
 */
public record Import(String label, List<ModelFile> models, List<ImageFile> images) implements Edit {
  public Import(List<ModelFile> models, List<ImageFile> images) {
    this("Import", models, images);
  }

  /** The quad, cube, sphere, cylinder and ground. */
  public static Import basicShapes() {
    return new Import(
        Arrays.stream(BasicShape.values())
            .map(shape -> new ModelFile(shape.title(), "Basic shapes", shape.model()))
            .toList(),
        List.of());
  }

  @Override
  public void apply(Draft draft) {
    Map<Path, Integer> knownImages = new HashMap<>();
    var sources = draft.before().library().imageSources();
    sources.forEachRow(id -> knownImages.put(Objects.requireNonNull(sources.get(id)).file(), id));
    // Images go first, so that a model that names a changed one finds it there already.
    for (ImageFile image : images) {
      Source source = image.source();
      Integer known = source == null ? null : knownImages.get(source.file());
      if (known == null) {
        JsonObject json = JsonObject.EMPTY.with("name", image.name());
        draft.setImageSource(draft.model().add(Kind.IMAGE, json, image.bytes()), source);
      } else {
        new ReplaceImage(known, image).apply(draft);
      }
    }
    if (!models.isEmpty()) {
      addModels(draft);
    }
  }

  private void addModels(Draft draft) {
    Map<Path, Integer> known = new HashMap<>();
    int nextId = 0;
    for (int index = 0; index < draft.models().size(); index++) {
      LibraryModel model = draft.models().get(index);
      nextId = Math.max(nextId, model.id() + 1);
      if (!model.sources().isEmpty()) {
        known.put(model.sources().getFirst().file(), index);
      }
    }
    Templates templates = new Templates(draft);
    Map<Integer, Integer> replaced = new HashMap<>();
    for (ModelFile file : models) {
      Integer index = file.sources().isEmpty() ? null : known.get(file.sources().getFirst().file());
      if (index == null) {
        draft.models().add(templates.add(nextId++, file.category(), file));
      } else if (!draft.models().get(index).sources().equals(file.sources())) {
        LibraryModel old = draft.models().get(index);
        draft.models().set(index, templates.add(old.id(), old.category(), file));
        replaced.put(old.root(), draft.models().get(index).root());
      }
    }
    if (!replaced.isEmpty()) {
      Rebuild.apply(draft, replaced);
    }
  }
}
