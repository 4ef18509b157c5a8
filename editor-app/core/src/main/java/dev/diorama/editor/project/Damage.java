package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.value.Naming;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a project has lost to missing or damaged blobs. Each costs its texture or its meshes, by
 * name, and no more.
 */
final class Damage {
  private record Loss(Component<?> component, int row, String reason) {}

  private final List<Loss> losses = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  void note(Component<?> component, int row, Naming.MissingBlob cause) {
    losses.add(new Loss(component, row, String.valueOf(cause.getMessage())));
  }

  /** Adds another's losses, given the rows here of each type of its rows. */
  void append(Damage more, Function<EntityType, int[]> rows) {
    for (Loss loss : more.losses) {
      losses.add(
          new Loss(loss.component, rows.apply(loss.component.entity())[loss.row], loss.reason));
    }
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  List<String> warnings() {
    return warnings;
  }

  /**
   * Vacates what cannot do without a lost entry. References to it go when the rows are laid out.
   */
  void dropDependents(Draft draft) {
    Document document = draft.settle();
    for (Loss loss : losses) {
      EntityType type = loss.component().entity();
      if (type.equals(EntityType.IMAGE)) {
        warn(
            "The texture %s is lost: %s"
                .formatted(document.model().image(loss.row()).name(), loss.reason()));
        // One that has a file counts as missing, and a reload brings it back.
        Source source = Library.IMAGE_SOURCE.get(document, loss.row());
        JsonObject json = document.model().table(Kind.IMAGE).get(loss.row()).json();
        draft
            .model()
            .set(
                Kind.IMAGE,
                loss.row(),
                source == null
                    ? null
                    : new Entry(
                        json.has("uri") ? json : json.with("uri", FileNames.name(source.file()))));
        Library.IMAGE_SOURCE.set(
            draft, loss.row(), source == null ? null : new Source(source.file(), ""));
      } else if (type.gltf() != Kind.VIEW) {
        warn("The %s is lost: %s".formatted(loss.component().member(), loss.reason()));
      }
    }
    String reason =
        losses.stream()
            .filter(loss -> loss.component().entity().gltf() == Kind.VIEW)
            .map(Loss::reason)
            .findFirst()
            .orElse("some of its data is not in the project.");
    BitSet meshes = new BitSet();
    for (Kind kind : Kind.TABLES) {
      Table table = document.model().table(kind);
      table
          .ids()
          .filter(id ->
              kind == Kind.VIEW
                  ? table.get(id).bytes() == null
                  : lacksData(kind, table.get(id), draft))
          .forEach(id -> {
            draft.model().set(kind, id, null);
            meshes.set(id, meshes.get(id) || kind == Kind.MESH);
            if (kind != Kind.VIEW && kind != Kind.ACCESSOR) {
              warn(
                  "The %s %s is lost: %s"
                      .formatted(EntityType.of(kind).name(), nameOf(kind, id, document), reason));
            }
          });
    }
    if (!meshes.isEmpty()) {
      document
          .nodes()
          .rests()
          .forEachRow(node -> {
            if (document.nodes().mesh(node) >= 0 && meshes.get(document.nodes().mesh(node))) {
              draft.nodes().setRest(node, document.nodes().rest(node).without("skin", "weights"));
            }
          });
      // Their files can give it back: each counts as changed.
      document
          .library()
          .models()
          .forEach(model ->
              Library.DEFINITION.set(
                  draft,
                  model.root(),
                  model
                      .definition()
                      .withSources(
                          model.sources().stream()
                              .map(source -> new Source(source.file(), ""))
                              .toList())));
    }
  }

  private static boolean lacksData(Kind kind, Entry entry, Draft draft) {
    boolean[] lacking = {false};
    References.forEach(
        kind,
        entry.json(),
        (target, id) ->
            lacking[0] |=
                (target == Kind.VIEW || target == Kind.ACCESSOR)
                    && draft.model().get(target, id) == null);
    return lacking[0];
  }

  /** A mesh with no name goes by its first node's. */
  private static String nameOf(Kind kind, int id, Document document) {
    String name = document.model().table(kind).get(id).name();
    return !name.isEmpty() || kind != Kind.MESH
        ? name
        : IntStream.range(0, document.nodes().size())
            .filter(node -> document.nodes().mesh(node) == id)
            .mapToObj(node -> "of " + NodeNames.of(document, node))
            .findFirst()
            .orElse("");
  }

  /** The document with the warnings so far and these others. */
  Outcome<Document> outcome(Document document, List<String> notices) {
    return new Outcome<>(
        document, Stream.concat(warnings.stream(), notices.stream()).toList(), !losses.isEmpty());
  }

  /**
   * A merge can leave a recipe with settings that cannot be carried out. It then stays as it is.
   */
  void unlessRefused(Document document, int root, Runnable making) {
    try {
      making.run();
    } catch (Refusal e) {
      String warning =
          "%s cannot be made again. %s".formatted(NodeNames.of(document, root), e.getMessage());
      if (!warnings.contains(warning)) {
        warn(warning);
      }
    }
  }
}
