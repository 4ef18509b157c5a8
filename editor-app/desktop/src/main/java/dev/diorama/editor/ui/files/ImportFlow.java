package dev.diorama.editor.ui.files;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.library.Import;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import dev.diorama.editor.feature.material.MapSet;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Imports files and folders, shows what has come in the library, and offers materials for images
 * that look like maps.
 */
record ImportFlow(WindowContext context, LibraryPanel library) {
  /** {@code onLoneModel} hears the model's id if exactly one file was chosen, and it is a model. */
  void start(List<Path> chosen, IntConsumer onLoneModel) {
    if (chosen.isEmpty()) {
      return;
    }
    boolean isLone = chosen.size() == 1 && FileType.MODEL.matches(chosen.getFirst());
    // Only the first batch is revealed, since the user may be busy by the time of the next.
    AtomicBoolean hasBegun = new AtomicBoolean();
    Consumer<Change> reveal =
        part -> {
          if (!hasBegun.getAndSet(true)
              && part instanceof LibraryUpdate update
              && update.models().isEmpty()) {
            textures(update).stream().findFirst().ifPresent(library::revealTexture);
          }
        };
    context
        .workspace()
        .start(
            new Import(chosen),
            reveal,
            change -> {
              for (Change part :
                  change instanceof Sequence several ? several.changes() : List.of(change)) {
                if (part instanceof LibraryUpdate update && !update.isEmpty()) {
                  reveal.accept(update);
                  announce(update, isLone ? onLoneModel : _ -> {});
                  findMaterials(textures(update));
                } else if (part instanceof ImportEnvironment.Using(Environment.SkyImage sky)) {
                  context.notices().tell("Imported %s as the sky.".formatted(sky.name()));
                }
              }
            });
  }

  /** The library's ids of the images that have come in. */
  private Ids textures(LibraryUpdate update) {
    Map<Path, List<Integer>> byFile = context.editor().document().library().imagesByFile();
    return Ids.of(
        update.images().stream()
            .flatMap(image -> Stream.ofNullable(image.source()))
            .flatMap(source -> byFile.getOrDefault(source.file(), List.of()).stream())
            .mapToInt(id -> id));
  }

  private void announce(LibraryUpdate update, IntConsumer onModel) {
    if (update.models().isEmpty()) {
      context
          .notices()
          .tell("Imported %s. Drag a texture onto an instance.".formatted(update.contents()));
      return;
    }
    context.notices().tell("Imported %s into the library.".formatted(update.contents()));
    context.editor().document().library().models().stream()
        .filter(model -> model.sources().equals(update.models().getFirst().sources()))
        .findFirst()
        .ifPresent(model -> {
          library.revealModel(model.root());
          onModel.accept(model.root());
        });
  }

  private void findMaterials(Ids textures) {
    Document document = context.editor().document();
    if (textures.size() > 1) {
      context
          .jobs()
          .read(
              "Looking for materials", _ -> MapSet.among(document, textures), this::offerMaterials);
    }
  }

  private void offerMaterials(List<MapSet> sets) {
    if (sets.isEmpty()) {
      return;
    }
    String names =
        sets.size() == 1
            ? "a material, " + Formatting.oneLine(sets.getFirst().name())
            : Formatting.count(sets.size(), "material");
    Runnable make =
        () ->
            context
                .workspace()
                .startAll(
                    "Add material",
                    sets.stream().map(MapSet::material).toList(),
                    () ->
                        library.revealMaterial(
                            context.editor().document().model().size(Kind.MATERIAL) - 1));
    context
        .notices()
        .offer(
            "These images look like the maps of %s.".formatted(names),
            Action.of(sets.size() == 1 ? "Make it" : "Make them", make));
  }
}
