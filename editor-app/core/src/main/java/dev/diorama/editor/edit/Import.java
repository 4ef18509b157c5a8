package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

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
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    addImages(draft, images);
    Map<Path, List<Integer>> known = draft.before().library().imagesByFile();
    // A model then finds its images in the library, also where they have changed since.
    for (ModelFile file : models) {
      file.imageSources()
          .forEach((id, source) -> {
            Image image = file.model().image(id);
            Blob bytes = Objects.requireNonNull(image.bytes());
            replace(draft, known, new ImageFile(image.name(), bytes, source));
          });
    }
    if (!models.isEmpty()) {
      addModels(draft);
    }
  }

  /** Returns each image's id in the library. */
  static List<Integer> addImages(Draft draft, List<ImageFile> images) {
    Map<Path, List<Integer>> known = draft.before().library().imagesByFile();
    List<Integer> ids = new ArrayList<>();
    for (ImageFile image : images) {
      List<Integer> same = replace(draft, known, image);
      if (same.isEmpty()) {
        ids.add(
            draft
                .model()
                .add(Kind.IMAGE, JsonObject.EMPTY.with("name", image.name()), image.bytes()));
        draft.setImageSource(ids.getLast(), image.source());
      } else {
        ids.add(same.getFirst());
      }
    }
    return ids;
  }

  /** Returns the ids of the library's images that were read from this same file. */
  private static List<Integer> replace(
      Draft draft, Map<Path, List<Integer>> known, ImageFile image) {
    Source source = image.source();
    List<Integer> ids = source == null ? List.of() : known.getOrDefault(source.file(), List.of());
    ids.forEach(id -> new ReplaceImage(id, image).apply(draft));
    return ids;
  }

  private void addModels(Draft draft) {
    List<LibraryModel> library = draft.models();
    Map<Path, Integer> known = new HashMap<>();

    for (int index = 0; index < library.size(); index++) {
      LibraryModel model = library.get(index);

      if (!model.sources().isEmpty()) {
        known.put(model.sources().getFirst().file(), index);
      }
    }
    Templates templates = new Templates(draft);
    Map<Integer, Integer> replaced = new HashMap<>();
    for (ModelFile file : models) {
      Integer index = file.sources().isEmpty() ? null : known.get(file.sources().getFirst().file());
      if (index == null) {
        library.add(templates.add(file, null));
      } else if (!isCurrent(draft, library.get(index), file)) {
        LibraryModel old = library.get(index);
        library.set(index, SetDefaults.carry(draft, old, templates.add(file, old)));
        replaced.put(old.root(), library.get(index).root());
      }
    }
    if (!replaced.isEmpty()) {
      Rebuild rebuild = new Rebuild(draft, false);
      rebuild.apply(
          replaced.entrySet().stream()
              .map(roots -> new TemplateMatch(rebuild.document(), roots.getKey(), roots.getValue()))
              .toList());
    }
  }

  /** Importing a model again brings back a texture of its that was missing, or was unloaded. */
  private static boolean isCurrent(Draft draft, LibraryModel model, ModelFile file) {
    return model.sources().equals(file.sources())
        && model.images().keySet().equals(Set.copyOf(file.imageHashes().values()))
        && model.images().values().stream()
            .allMatch(id -> draft.model().get(Kind.IMAGE, id) != null);
  }
}
