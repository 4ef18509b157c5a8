package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NameIndex;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How scripts name things: by key, or by name where only one thing has it. A node can also be named
 * by a path of names, such as {@code house_0002/door}, and a model by its category and name.
 */
public final class ScriptNaming implements Naming {
  private final Document document;
  private final EditContext context;
  private final int mostCompared;

  /** The models by each name that they answer to, for one library. */
  private static final class ModelNames {
    private @Nullable Library library;
    private final Map<String, List<LibraryModel>> byName = new HashMap<>();

    /** A basic shape gives way to a model of the user's. */
    List<LibraryModel> find(Library current, String name) {
      if (!current.equals(library)) {
        library = current;
        byName.clear();
        for (LibraryModel model : current.models()) {
          Stream.of(model.name(), fullName(model))
              .distinct()
              .forEach(each -> byName.computeIfAbsent(each, _ -> new ArrayList<>()).add(model));
        }
        byName.values().stream()
            .filter(alike -> alike.size() > 1)
            .forEach(alike -> alike.removeIf(model -> model.category().equals(AddShapes.CATEGORY)));
      }
      return byName.getOrDefault(name, List.of());
    }
  }

  public ScriptNaming(Document document, EditContext context) {
    this(document, context, 20_000);
  }

  /**
   * A mistyped name is compared with those of the latest {@code mostCompared} nodes, which takes a
   * while.
   */
  ScriptNaming(Document document, EditContext context, int mostCompared) {
    this.document = document;
    this.context = context;
    this.mostCompared = mostCompared;
  }

  private static String fullName(LibraryModel model) {
    return model.category().isEmpty() ? model.name() : model.category() + "/" + model.name();
  }

  private List<LibraryModel> models(String name) {
    return context.cache(ModelNames.class, ModelNames::new).find(document.library(), name);
  }

  @Override
  public @Nullable Json name(Kind kind, int row) {
    if (!document.has(EntityType.of(kind), row)) {
      return null;
    }
    Stream<String> names =
        kind == Kind.NODE
            ? Stream.of(document.nodes().name(row), path(row))
            : Stream.of(entryName(kind, row));
    return Json.of(
        names
            .filter(name ->
                !name.isEmpty()
                    && !Targets.WORD.equals(name)
                    && named(kind, name).equals(Ids.of(row)))
            .findFirst()
            .orElse(key(kind, row)));
  }

  /** The names from the placed model down to this part of it; for any other node, its name. */
  private String path(int node) {
    int whole = document.whole(node);
    return whole == node
        ? document.nodes().name(node)
        : path(document.nodes().parent(node)) + "/" + document.nodes().name(node);
  }

  @Override
  public @Nullable Json nameModel(int root) {
    return document
        .library()
        .model(root)
        .map(model ->
            Json.of(
                Stream.of(model.name(), fullName(model))
                    .filter(name -> models(name).equals(List.of(model)))
                    .findFirst()
                    .orElse(key(Kind.NODE, root))))
        .orElse(null);
  }

  private String key(Kind kind, int row) {
    return Keys.text(document.key(EntityType.of(kind), row));
  }

  @Override
  public int find(Kind kind, JsonCursor name) {
    String text = name.text();
    int row = byKey(kind, text);
    if (row >= 0) {
      return row;
    }
    String noun = new ReferenceType(kind, false).noun();
    Ids found = named(kind, text);
    if (found.isEmpty()) {
      throw Keys.parse(text) != 0
          ? new Refusal("There is no %s with the key %s.".formatted(noun, text))
          : Spelling.unknown(text, noun, names(kind));
    }
    if (found.size() > 1) {
      throw new Refusal(
          "More than one %s is called \"%s\". Use a key, such as %s."
              .formatted(noun, text, key(kind, found.get(0))));
    }
    return found.get(0);
  }

  @Override
  public int findModel(JsonCursor name) {
    String text = name.text();
    List<LibraryModel> found = models(text);
    if (found.size() > 1) {
      throw new Refusal(
          "More than one model is called \"%s\". Use one of %s."
              .formatted(
                  text,
                  found.stream()
                      .map(model -> JsonText.write(ReferenceType.MODEL.write(model.root(), this)))
                      .collect(Collectors.joining(", "))));
    }
    int root = found.isEmpty() ? byKey(Kind.NODE, text) : found.getFirst().root();
    if (!document.library().isModel(root)) {
      throw Spelling.unknown(
          text, "model", document.library().models().stream().map(LibraryModel::name));
    }
    return root;
  }

  private int byKey(Kind kind, String text) {
    long key = Keys.parse(text);
    int row = key == 0 ? -1 : context.find(document, EntityType.of(kind), key);
    return document.has(EntityType.of(kind), row) ? row : -1;
  }

  private String entryName(Kind kind, int id) {
    return kind == Kind.IMAGE
        ? document.model().image(id).name()
        : document.model().table(kind).get(id).name();
  }

  private Stream<String> names(Kind kind) {
    int last = document.nodes().size() - 1;
    return kind == Kind.NODE
        ? IntStream.rangeClosed(0, last)
            .map(back -> last - back)
            .filter(document::isLive)
            .limit(mostCompared)
            .mapToObj(document.nodes()::name)
        : document.model().table(kind).ids().mapToObj(id -> entryName(kind, id));
  }

  /** At most two, which is enough to tell whether there is just one. */
  private Ids named(Kind kind, String name) {
    if (kind != Kind.NODE) {
      return Ids.of(
          document
              .model()
              .table(kind)
              .ids()
              .filter(id -> entryName(kind, id).equals(name))
              .limit(2));
    }
    Ids found = context.cache(NameIndex.class, NameIndex::new).find(document, name, 2);
    int slash = name.lastIndexOf('/');
    if (!found.isEmpty() || slash < 0) {
      return found;
    }
    String parent = name.substring(0, slash);
    Ids parents = byKey(kind, parent) >= 0 ? Ids.of(byKey(kind, parent)) : named(kind, parent);
    return parents.size() != 1
        ? parents
        : Ids.of(
            document.nodes().children(parents.get(0)).stream()
                .filter(child ->
                    !document.isDeleted(child)
                        && document.nodes().name(child).equals(name.substring(slash + 1)))
                .limit(2));
  }
}
