package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.value.GltfType;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What can be placed, and where things came from: a reading of a document's components. The
 * library's textures are the model's images.
 */
public final class Library {
  /** On the root of each model's template. */
  public static final ColumnComponent<ModelDefinition> DEFINITION =
      own(EntityType.NODE, "library", () -> RecordType.of(ModelDefinition.class));

  /** Likewise. */
  public static final ColumnComponent<GltfPassthrough> IMPORTED =
      own(EntityType.NODE, "passthrough", GltfPassthrough::type);

  /** On a template's row that the user has given defaults, the members that its file had. */
  public static final ColumnComponent<JsonObject> AS_READ =
      own(EntityType.NODE, "gltfAsRead", () -> new GltfType(Kind.NODE));

  /** The same on a library model's material that the user has changed. */
  public static final ColumnComponent<JsonObject> MATERIAL_AS_READ =
      own(EntityType.MATERIAL, "gltfAsRead", () -> new GltfType(Kind.MATERIAL));

  /** What the files that were opened or joined, not imported, bring to every export. */
  public static final ColumnComponent<GltfPassthrough> OPENED =
      own(EntityType.FILE, "passthrough", GltfPassthrough::type);

  /** The file that an image was read from. */
  public static final ColumnComponent<Source> IMAGE_SOURCE =
      own(EntityType.IMAGE, "source", () -> RecordType.of(Source.class));

  /** The file that a group's recipe was read from. */
  public static final ColumnComponent<Source> RECIPE_SOURCE =
      new ColumnComponent<>(
          EntityType.NODE, "source", () -> RecordType.of(Source.class), Component.Scope.COPIED);

  /** On a material that the user has made, which stays while nothing uses it. */
  public static final ColumnComponent<Boolean> KEPT =
      own(EntityType.MATERIAL, "kept", () -> SimpleType.SWITCH);

  public static final List<Component<?>> COMPONENTS =
      List.of(
          DEFINITION,
          IMPORTED,
          AS_READ,
          MATERIAL_AS_READ,
          OPENED,
          IMAGE_SOURCE,
          RECIPE_SOURCE,
          KEPT);

  private final Column<ModelDefinition> definitions;
  private final Column<GltfPassthrough> imported;
  private final Column<GltfPassthrough> files;
  private final Column<Source> imageSources;
  private final Map<Integer, Source> recipeSources;
  private final List<LibraryModel> models;

  private Library(Document document) {
    definitions = document.column(DEFINITION);
    imported = document.column(IMPORTED);
    files = document.column(OPENED);
    imageSources = document.column(IMAGE_SOURCE);
    recipeSources = recipeSources(document);
    List<LibraryModel> found = new ArrayList<>();
    definitions.forEachRow(root -> found.add(at(root)));
    found.sort(Comparator.comparingDouble(model -> document.order(EntityType.NODE, model.root())));
    models = List.copyOf(found);
  }

  private static Map<Integer, Source> recipeSources(Document document) {
    Map<Integer, Source> live = new TreeMap<>();
    Column<Source> column = document.column(RECIPE_SOURCE);
    column.forEachRow(node -> {
      if (document.isLive(node)) {
        live.put(node, Objects.requireNonNull(column.get(node)));
      }
    });
    return Collections.unmodifiableMap(live);
  }

  private static <T> ColumnComponent<T> own(
      EntityType entity, String member, Supplier<ValueType<T>> type) {
    return new ColumnComponent<>(entity, member, type, Component.Scope.OWN);
  }

  /** {@code recent} itself, if the document's library is still that. */
  static Library of(Document document, @Nullable Library recent) {
    return recent != null
            && recent.definitions.equals(document.column(DEFINITION))
            && recent.imported.equals(document.column(IMPORTED))
            && recent.files.equals(document.column(OPENED))
            && recent.imageSources.equals(document.column(IMAGE_SOURCE))
            && recent.recipeSources.equals(recipeSources(document))
        ? recent
        : new Library(document);
  }

  /** In the order in which they came. */
  public List<LibraryModel> models() {
    return models;
  }

  public boolean isModel(int root) {
    return definitions.get(root) != null;
  }

  /** The model whose template has this root. */
  public Optional<LibraryModel> model(int root) {
    return isModel(root) ? Optional.of(at(root)) : Optional.empty();
  }

  public LibraryModel require(int root) {
    return model(root).orElseThrow(() -> new Refusal("That model is no longer in the library."));
  }

  private LibraryModel at(int root) {
    return new LibraryModel(
        root,
        Objects.requireNonNull(definitions.get(root)),
        Objects.requireNonNullElse(imported.get(root), GltfPassthrough.NONE));
  }

  /**
   * Puts a new model after all that the library had when the draft last settled, and {@code
   * alreadyAdded} more.
   */
  public static void placeLast(Draft draft, int root, int alreadyAdded) {
    List<LibraryModel> models = draft.before().library().models;
    double last =
        models.isEmpty() ? 0 : draft.before().order(EntityType.NODE, models.getLast().root());
    draft.setOrder(EntityType.NODE, root, Math.floor(last) + 1 + alreadyAdded);
  }

  /**
   * Keeps what a model's file said of the template rows that the user has now changed, so that a
   * reload can tell the two apart.
   */
  static void noteDefaults(Document old, Document now, BitSet changed, Draft draft) {
    changed.stream()
        .filter(row -> !GltfComponents.MEMBERS.same(old, row, now, row) && !AS_READ.has(now, row))
        .forEach(row -> {
          int root = row;
          while (now.nodes().parent(root) >= 0) {
            root = now.nodes().parent(root);
          }
          ModelDefinition definition = DEFINITION.get(now, root);
          if (definition != null
              && !definition.prefab()
              && definition.equals(DEFINITION.get(old, root))) {
            AS_READ.set(draft, row, old.nodes().rest(row));
          }
        });
  }

  /**
   * Call it before a material is changed, so that a reload can tell the user's values from the
   * file's.
   */
  public static void noteMaterial(Draft draft, int material) {
    Document document = draft.before();
    if (!MATERIAL_AS_READ.has(document, material)
        && document.library().models.stream()
            .filter(model -> !model.sources().isEmpty())
            .flatMap(model -> model.definition().materials().stream())
            .anyMatch(read -> read.row() == material)) {
      MATERIAL_AS_READ.set(
          draft, material, document.model().table(Kind.MATERIAL).get(material).json());
    }
  }

  public List<GltfPassthrough> opened() {
    List<GltfPassthrough> all = new ArrayList<>();
    files.forEachRow(row -> all.add(Objects.requireNonNull(files.get(row))));
    return all;
  }

  /** By image id. */
  public Column<Source> imageSources() {
    return imageSources;
  }

  /** By the group that has the recipe. */
  public Map<Integer, Source> recipeSources() {
    return recipeSources;
  }

  /** Every file that something in the project was read from. */
  public List<Source> sources() {
    List<Source> all = new ArrayList<>();
    imageSources.forEachRow(image -> all.add(Objects.requireNonNull(imageSources.get(image))));
    models.forEach(model -> all.addAll(model.sources()));
    all.addAll(recipeSources.values());
    return all;
  }

  /** The ids of the images that were read from each file. */
  public Map<Path, List<Integer>> imagesByFile() {
    Map<Path, List<Integer>> images = new LinkedHashMap<>();
    imageSources.forEachRow(image ->
        images
            .computeIfAbsent(
                Objects.requireNonNull(imageSources.get(image)).file(), _ -> new ArrayList<>())
            .add(image));
    return images;
  }
}
