package dev.diorama.assets.model;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the next version of a {@link Model}. For one thread. */
public final class ModelEditor {
  private static final class TableEditor {
    final Table from;
    final Column.Editor<Entry> entries;
    int size;

    TableEditor(Table table) {
      from = table;
      entries = table.entries().edit();
      size = table.size();
    }

    Table build() {
      return new Table(entries.build(), size);
    }

    boolean hasChanged() {
      return !build().equals(from);
    }
  }

  private final Model from;
  private final NodesEditor nodes;
  private final Map<Kind, TableEditor> tables = new EnumMap<>(Kind.class);
  private final List<Scene> scenes;
  private int scene;
  private JsonObject root;

  ModelEditor(Model from) {
    this.from = from;
    nodes = from.nodes().edit();
    scenes = new ArrayList<>(from.scenes());
    scene = from.scene();
    root = from.root();
  }

  public NodesEditor nodes() {
    return nodes;
  }

  /** The scenes, to be changed in place. */
  public List<Scene> scenes() {
    return scenes;
  }

  public void setDefaultScene(int index) {
    scene = index;
  }

  public JsonObject root() {
    return root;
  }

  public void setRoot(JsonObject other) {
    root = other;
  }

  public int size(Kind kind) {
    return kind == Kind.NODE ? nodes.size() : rows(kind).size;
  }

  public @Nullable Entry get(Kind kind, int id) {
    return rows(kind).entries.get(id);
  }

  /** Replaces an entry, or with null leaves its row vacant. */
  public void set(Kind kind, int id, @Nullable Entry entry) {
    rows(kind).entries.set(id, entry);
  }

  /** Appends an entry, or with null a vacant row, and returns its id. */
  public int add(Kind kind, @Nullable Entry entry) {
    TableEditor rows = rows(kind);
    rows.entries.set(rows.size, entry);
    return rows.size++;
  }

  public int add(Kind kind, JsonObject json) {
    return add(kind, new Entry(json));
  }

  public int add(Kind kind, JsonObject json, Blob bytes) {
    return add(kind, new Entry(json, bytes));
  }

  /**
   * Renumbers the nodes that other nodes' extensions, skins, animations and the like name. The
   * hierarchy and the scenes stay as they are.
   */
  public void renumberNodeReferences(IntUnaryOperator newId) {
    References.Renumbering nodesOnly = (kind, id) -> kind == Kind.NODE ? newId.applyAsInt(id) : id;
    Model model = build();
    IdentityMemo<JsonObject, JsonObject> rests =
        new IdentityMemo<>(rest -> References.renumber(Kind.NODE, rest, nodesOnly));
    model
        .nodes()
        .rests()
        .forEachRow(node -> {
          JsonObject rest = model.nodes().rest(node);
          if (rest.has("extensions") || rest.has("extras")) {
            nodes.setRest(node, rests.apply(rest));
          }
        });
    for (Kind kind : Model.NAMING_NODES) {
      Table table = model.table(kind);
      table.ids().forEach(id -> set(kind, id, table.get(id).renumbered(kind, nodesOnly)));
    }
  }

  private TableEditor rows(Kind kind) {
    return tables.computeIfAbsent(kind, _ -> new TableEditor(from.table(kind)));
  }

  /** The model as it is now. Editing may go on. */
  public Model build() {
    return new Model(nodes.build(), List.copyOf(scenes), scene, buildTables(), root);
  }

  /** The very map that it began with, as after most edits, if no table has changed. */
  private Map<Kind, Table> buildTables() {
    if (tables.values().stream().noneMatch(TableEditor::hasChanged)) {
      return from.tables();
    }
    Map<Kind, Table> built = new EnumMap<>(Kind.class);
    built.putAll(from.tables());
    tables.forEach((kind, rows) -> built.put(kind, rows.build()));
    built.values().removeIf(table -> table.size() == 0);
    return Collections.unmodifiableMap(built);
  }
}
