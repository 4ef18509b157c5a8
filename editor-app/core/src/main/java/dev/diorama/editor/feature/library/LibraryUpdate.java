package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.ModelDefinition;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts files that have been read in the library. One that is there already takes the new content,
 * and all its users follow.
 */
public record LibraryUpdate(
    List<ModelFile> models, List<ImageFile> images, List<RecipeFile> recipeFiles)
    implements Change {
  /** The new content of the file that a node's recipe is made from. */
  public record RecipeFile(int node, Path file, Blob content) {
    void apply(Draft draft) {
      if (!draft.before().isDeleted(node)
          && Recipes.of(draft.before(), node) instanceof Recipe.OfFile recipe) {
        recipe.reload(draft, node, file, content);
      }
    }
  }

  public LibraryUpdate(List<ModelFile> models, List<ImageFile> images) {
    this(models, images, List.of());
  }

  @Override
  public String label() {
    return "Import";
  }

  public boolean isEmpty() {
    return models.isEmpty() && images.isEmpty() && recipeFiles.isEmpty();
  }

  /** Such as "wall", or "15 models and 2 textures". */
  public String contents() {
    List<String> names =
        Stream.of(
                models.stream().map(ModelFile::name),
                images.stream().map(ImageFile::name),
                recipeFiles.stream().map(each -> FileNames.name(each.file())))
            .flatMap(each -> each)
            .toList();
    if (names.size() == 1) {
      return names.getFirst();
    }
    return Stream.of(
            count(models.size(), "model"),
            count(images.size(), "texture"),
            count(recipeFiles.size(), "table"))
        .filter(each -> !each.startsWith("0"))
        .collect(Collectors.joining(" and "));
  }

  private static String count(int number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  @Override
  public Set<Path> filesRead() {
    return Stream.concat(
            models.stream()
                .flatMap(model ->
                    Stream.concat(
                        model.sources().stream(), model.imageSources().values().stream())),
            images.stream().flatMap(image -> Stream.ofNullable(image.source())))
        .map(Source::file)
        .collect(Collectors.toSet());
  }

  @Override
  public void apply(Draft draft) {
    addImages(draft, images);
    // A model then finds its images in the library, also where they have changed since.
    Map<Path, List<Integer>> known = draft.before().library().imagesByFile();
    for (ModelFile file : models) {
      file.imageSources()
          .forEach((id, source) -> {
            Image image = file.model().image(id);
            replace(
                draft,
                known,
                new ImageFile(image.name(), Objects.requireNonNull(image.bytes()), source));
          });
    }
    if (!models.isEmpty()) {
      addModels(draft, models);
    }
    recipeFiles.forEach(file -> file.apply(draft));
    draft
        .report()
        .answer("models", () -> Json.array(models.stream().map(model -> Json.of(model.name()))));
    draft
        .report()
        .answer("images", () -> Json.array(images.stream().map(image -> Json.of(image.name()))));
  }

  /** Returns each image's id in the library. */
  public static List<Integer> addImages(Draft draft, List<ImageFile> images) {
    Map<Path, List<Integer>> known = draft.before().library().imagesByFile();
    List<Integer> ids = new ArrayList<>();
    for (ImageFile image : images) {
      List<Integer> same = replace(draft, known, image);
      if (same.isEmpty()) {
        ids.add(
            draft
                .model()
                .add(Kind.IMAGE, JsonObject.EMPTY.with("name", image.name()), image.bytes()));
        Library.IMAGE_SOURCE.set(draft, ids.getLast(), image.source());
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

  public static void addModels(Draft draft, List<ModelFile> models) {
    Document before = draft.settle();
    // Two projects that were joined may each have brought a model of one file.
    Map<Path, List<LibraryModel>> known =
        before.library().models().stream()
            .filter(model -> !model.sources().isEmpty())
            .collect(Collectors.groupingBy(model -> model.sources().getFirst().file()));
    Templates templates = new Templates(draft);
    boolean replaced = false;
    for (ModelFile file : models) {
      List<LibraryModel> olds =
          file.sources().isEmpty()
              ? List.of()
              : known.getOrDefault(file.sources().getFirst().file(), List.of());
      if (olds.isEmpty()) {
        templates.add(file);
      }
      for (LibraryModel old : olds) {
        if (!isCurrent(before, old, file)) {
          templates.replace(old, file);
          replaced = true;
        }
      }
    }
    if (replaced) {
      UnusedEntries.applyAfterwards(before, draft);
    }
  }

  /** Importing a model again brings back a texture of its that was missing, or was unloaded. */
  private static boolean isCurrent(Document document, LibraryModel model, ModelFile file) {
    Set<String> held =
        model.definition().images().stream()
            .filter(image -> document.has(EntityType.IMAGE, image.row()))
            .map(ModelDefinition.ReadImage::hash)
            .collect(Collectors.toSet());
    return model.sources().equals(file.sources()) && held.containsAll(file.imageHashes().values());
  }
}
