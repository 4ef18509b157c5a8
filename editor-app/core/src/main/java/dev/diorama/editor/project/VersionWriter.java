package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.KeyNaming;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.recipe.Baseline;
import dev.diorama.editor.value.JsonPatch;
import dev.diorama.editor.value.ReferenceType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts one side of a conflict into the row that it is about. */
final class VersionWriter extends KeyNaming {
  private final Draft draft;
  private final Document document;
  private final Conflict conflict;
  private final int row;
  private final Map<String, Blob> blobs = new HashMap<>();

  VersionWriter(Draft draft, Conflict conflict, int row) {
    super(draft.before());
    this.draft = draft;
    this.document = draft.before();
    this.conflict = conflict;
    this.row = row;
    conflict.blobs().forEach(this::nameBlob);
  }

  void write(@Nullable Json value) {
    List<String> path = conflict.path();
    boolean isNode = conflict.entity().equals(EntityType.NODE);
    if (path.isEmpty()) {
      if (value == null) {
        delete();
      }
    } else if (isNode && path.getFirst().equals(ProjectText.PARENT)) {
      setParent(ReferenceType.NODE.read(JsonCursor.of("parent", value), this));
    } else if (isNode && path.getFirst().equals(ProjectText.MODEL)) {
      int model = ReferenceType.MODEL.read(JsonCursor.of("model", value), this);
      if (document.isLive(row) && document.library().isModel(model)) {
        new ReplaceModel(Targets.of(row), model).apply(draft);
      }
    } else {
      String member =
          conflict.entity().equals(EntityType.SETTINGS) ? conflict.of() : path.getFirst();
      FeatureRegistry.components(conflict.entity()).stream()
          .filter(each -> each.member().equals(member))
          .forEach(each -> set(each, path.subList(1, path.size()), value));
    }
  }

  private void delete() {
    Kind kind = conflict.entity().gltf();
    if (kind == Kind.NODE) {
      if (document.library().isModel(row)) {
        IntStream.range(0, document.nodes().size())
            .filter(node -> document.placedModel(node) == row)
            .forEach(draft::delete);
        Library.DEFINITION.set(draft, row, null);
        Library.IMPORTED.set(draft, row, null);
      }
      draft.delete(row);
    } else if (kind == Kind.IMAGE) {
      new UnloadTextures(Ids.of(row)).apply(draft);
    } else { // An entry of glTF's stays for as long as anything uses it.
      document.components(conflict.entity()).stream()
          .filter(ColumnComponent.class::isInstance)
          .forEach(each -> each.set(draft, row, null));
    }
  }

  /** The transform is a member of its own, and stays as it is. */
  private void setParent(int parent) {
    if (parent != document.nodes().parent(row) && (parent < 0 || !document.isDeleted(parent))) {
      if (document.nodes().isWithin(parent, row)) { // Each branch put one under the other.
        int above = document.nodes().parent(row);
        int child = parent;
        while (document.nodes().parent(child) != row) {
          child = document.nodes().parent(child);
        }
        move(child, above);
      }
      move(row, parent);
    }
  }

  private void move(int node, int parent) {
    draft.detach(node);
    draft.set(Flag.GENERATED, node, false);
    draft.setOrder(EntityType.NODE, node, Double.NaN);
    draft.setChildren(parent, draft.children(parent).plus(node));
  }

  /** Where a side has nothing, a copy has what it inherits. */
  private <T> void set(Component<T> component, List<String> path, @Nullable Json value) {
    Json inherited =
        conflict.entity().equals(EntityType.NODE)
            ? JsonPatch.at(json(component, Baseline.of(document, row).value(component)), path)
            : null;
    Json wanted =
        value == null
            ? inherited
            : value == Json.Literal.NULL
                ? null
                : inherited instanceof JsonObject old && value instanceof JsonObject patch
                    ? JsonPatch.apply(old, patch)
                    : value;
    Json whole = JsonPatch.withAt(json(component, component.get(document, row)), path, wanted);
    component.set(
        draft,
        row,
        whole == null
            ? null
            : component.type().read(JsonCursor.of(component.member(), whole), this));
  }

  private <T> @Nullable Json json(Component<T> component, @Nullable T value) {
    return value == null ? null : component.type().write(value, this);
  }

  @Override
  public int find(Kind kind, JsonCursor name) {
    int found = draft.find(EntityType.of(kind), Keys.parse(name.text()));
    return kind == Kind.IMAGE || document.has(EntityType.of(kind), found) ? found : -1;
  }

  @Override
  public Json nameBlob(Blob bytes) {
    blobs.put(bytes.hash(), bytes);
    return Json.of(bytes.hash());
  }

  @Override
  public Blob findBlob(JsonCursor name) {
    Blob found = blobs.get(name.text());
    if (found == null) {
      throw new Refusal("The data of that side is not in the project.");
    }
    return found;
  }
}
