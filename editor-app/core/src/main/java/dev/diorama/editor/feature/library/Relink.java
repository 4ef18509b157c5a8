package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

@Doc(
    "Looks under a folder for the source files that have moved, and for images that were missing. Answers with the number `found`.")
public record Relink(Path folder) implements Task {
  @Override
  public String activity() {
    return "Searching " + FileNames.name(folder);
  }

  @Override
  public Change prepare(Context context) {
    return SourceSearch.under(folder, context);
  }

  /**
   * Notes where source files have gone. Their content in the document stays as it is.
   *
   * @param moves from each old path to the new one
   * @param found by image id, the files of images that were missing from the start
   */
  public record Moves(Map<Path, Path> moves, Map<Integer, ImageFile> found) implements Change {
    @Override
    public String label() {
      return "Relink";
    }

    @Override
    public Set<Path> filesRead() {
      return Stream.concat(
              moves.values().stream(),
              found.values().stream()
                  .flatMap(file -> Stream.ofNullable(file.source()))
                  .map(Source::file))
          .collect(Collectors.toSet());
    }

    @Override
    public void apply(Draft draft) {
      Library library = draft.before().library();
      library
          .imageSources()
          .forEachRow(id ->
              Library.IMAGE_SOURCE.set(
                  draft, id, moved(Objects.requireNonNull(library.imageSources().get(id)))));
      library
          .models()
          .forEach(model ->
              Library.DEFINITION.set(
                  draft,
                  model.root(),
                  model
                      .definition()
                      .withSources(model.sources().stream().map(this::moved).toList())));
      library
          .recipeSources()
          .forEach((node, source) -> Library.RECIPE_SOURCE.set(draft, node, moved(source)));
      found.forEach((image, file) -> new ReplaceImage(image, file).apply(draft));
      draft.report().answer("found", Json.of((long) moves.size() + found.size()));
    }

    private Source moved(Source source) {
      return new Source(moves.getOrDefault(source.file(), source.file()), source.hash());
    }
  }
}
