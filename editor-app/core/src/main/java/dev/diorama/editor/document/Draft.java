package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.LongColumn;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The next document and selection, while an edit makes them. For one thread. */
public final class Draft {
  private final EditContext context;
  private final ModelEditor model;
  private final IntColumn.Editor flags;
  private final Origins.Editor origins;
  private final Origins.Editor prefabs;
  private final RowKeys.@Nullable Editor[] rows =
      new RowKeys.@Nullable Editor[EntityType.ALL.size()];
  private final Map<ColumnComponent<?>, Column.Editor<?>> columns = new LinkedHashMap<>();
  private final Map<Integer, IntList> attached = new LinkedHashMap<>();
  private final Report report = new Report();
  private final Queue<Runnable> lastSteps = new ArrayDeque<>();
  private final Document start;
  private Document before;
  private @Nullable Placer placer;

  /** The list in {@code attached} for {@code lastParent}, since siblings mostly come together. */
  private @Nullable IntList lastAttached;

  private int lastParent;
  private int scene;
  private int serial;
  private Supplier<Selection> selection;

  public Draft(Document from, Selection selection) {
    this(from, selection, new EditContext());
  }

  public Draft(Document from, Selection selection, EditContext context) {
    this(from, from.model(), selection, context);
  }

  /** With another model, whose rows have no keys yet. */
  public Draft(Document from, Model model) {
    this(from, model, Selection.EMPTY, new EditContext());
  }

  private Draft(Document from, Model model, Selection selection, EditContext context) {
    this.context = context;
    this.model = model.edit();
    this.selection = () -> selection;
    start = from;
    before = from;
    flags = from.flags().edit();
    origins = from.origins().edit();
    prefabs = from.prefabs().edit();
    scene = from.scene();
    serial = from.serial();
  }

  /** The document that the edit began with, or that it last {@link #settle}d on. */
  public Document before() {
    return before;
  }

  /** Makes what has been done so far the start of an edit's next part, and returns it. */
  public Document settle() {
    before = build();
    return before;
  }

  void finallyDo(Runnable step) {
    lastSteps.add(step);
  }

  void takeLastSteps() {
    while (!lastSteps.isEmpty()) {
      lastSteps.remove().run();
    }
  }

  public EditContext context() {
    return context;
  }

  /** For the templates of {@link #before}. */
  public Placer placer() {
    Placer known = placer;
    placer = known != null && known.isFor(before) ? known : new Placer(this, before);
    return placer;
  }

  public Report report() {
    return report;
  }

  /** The row of {@link #before} with this key, which may be deleted; else -1. */
  public int find(EntityType type, long key) {
    return context.find(before, type, key);
  }

  public Selection selection() {
    Selection known = selection.get();
    selection = () -> known;
    return known;
  }

  public void select(Selection other) {
    selection = () -> other;
  }

  /** Selects the node that the edit has made, and answers with its key. */
  public void made(int node) {
    selection = () -> Selection.of(node);
    report.answer("node", Json.of(Keys.text(key(node))));
  }

  /** The same for any number. */
  public void made(Ids nodes) {
    selection = () -> Selection.of(nodes);
    report.answer(
        "nodes", () -> Json.array(nodes.stream().mapToObj(node -> Json.of(Keys.text(key(node))))));
  }

  public ModelEditor model() {
    return model;
  }

  public NodesEditor nodes() {
    return model.nodes();
  }

  public Origins.Editor origins() {
    return origins;
  }

  public Origins.Editor prefabs() {
    return prefabs;
  }

  @SuppressWarnings("unchecked")
  <T> Column.Editor<T> column(ColumnComponent<T> component) {
    Column.Editor<?> editor = columns.get(component);
    if (editor == null) {
      editor = start.column(component).edit();
      columns.put(component, editor);
    }
    return (Column.Editor<T>) editor;
  }

  private RowKeys.Editor rows(EntityType type) {
    RowKeys.Editor editor = rows[type.index()];
    if (editor == null) {
      editor = new RowKeys.Editor(start.rows(type));
      rows[type.index()] = editor;
    }
    return editor;
  }

  public int size(EntityType type) {
    Kind kind = type.gltf();
    RowKeys.Editor editor = rows[type.index()];
    return kind != null
        ? model.size(kind)
        : type.equals(EntityType.SCENE)
            ? model.scenes().size()
            : type.equals(EntityType.SETTINGS)
                ? 1
                : editor == null ? start.size(type) : editor.size;
  }

  /** Adds a row with no components. Unless it is given a key, it gets a new one. */
  public int add(EntityType type) {
    Kind kind = type.gltf();
    if (kind != null) {
      return kind == Kind.NODE ? nodes().add() : model.add(kind, (Entry) null);
    }
    if (type.equals(EntityType.SCENE)) {
      model.scenes().add(new Scene(Ids.EMPTY));
      return model.scenes().size() - 1;
    }
    return rows(type).size++;
  }

  /**
   * Gives a blank draft rows with the keys and the order of another document's, and no components.
   */
  void addWithKeys(EntityType type, Document from, Numbering numbering) {
    if (type.equals(EntityType.NODE)) {
      nodes().add(numbering.size());
    }
    while (size(type) < numbering.size()) {
      add(type);
    }
    LongColumn.Editor keys = rows(type).keys;
    numbering
        .runs()
        .forEach((row, source, count) -> keys.copy(row, from.rows(type).keys(), source, count));
    copyOrder(type, from, numbering.runs());
  }

  void copyOrder(EntityType type, Document from, Runs runs) {
    DoubleColumn.Editor order = rows(type).order;
    runs.forEach((row, source, count) -> order.copy(row, from.rows(type).order(), source, count));
  }

  public long key(int node) {
    return key(EntityType.NODE, node, context.keys());
  }

  /** Whether this edit has added the node. */
  public boolean isNew(int node) {
    return node >= start.nodes().size();
  }

  public boolean hasKey(int node) {
    return rows(EntityType.NODE).keys.get(node) != 0;
  }

  private long key(EntityType type, int row, Keys source) {
    LongColumn.Editor keys = rows(type).keys;
    if (keys.get(row) == 0) {
      keys.set(row, unusedKey(type, start, source));
    }
    return keys.get(row);
  }

  /** The source's next key that no row of a document has. */
  long unusedKey(EntityType type, Document among, Keys source) {
    long key = source.next();
    while (key == 0
        || (!cannotRepeatKeys(type, among, source) && context.find(among, type, key) >= 0)) {
      key = source.next();
    }
    return key;
  }

  /** Only the process's own source is sure never to give a key that a document has already. */
  private static boolean cannotRepeatKeys(EntityType type, Document among, Keys source) {
    return source.isFresh() || among.size(type) == 0;
  }

  /** With 0, a deleted row gives up a derived key, which another row may then take. */
  public void setKey(EntityType type, int row, long key) {
    rows(type).keys.set(row, key);
  }

  /** Gives the new rows that have no key yet one from a source of the caller's. */
  public void numberRows(Function<EntityType, Keys> sources) {
    for (EntityType type : EntityType.ALL) {
      RowKeys.Editor known = rows[type.index()];
      int first = (known == null ? start.rows(type) : known.built).size();
      if (first < size(type)) {
        number(type, first, sources.apply(type));
      }
    }
  }

  private void number(EntityType type, int first, Keys source) {
    RowKeys.Editor editor = rows(type);
    editor.size = size(type);
    if (cannotRepeatKeys(type, start, source)) {
      editor.keys.countUpInGaps(first, editor.size, source::take);
    } else {
      IntStream.range(first, editor.size).forEach(row -> key(type, row, source));
    }
    for (int row = first; !type.equals(EntityType.NODE) && row < editor.size; row++) {
      if (Double.isNaN(editor.order.get(row, 0))) {
        editor.order.set(
            row,
            0,
            row == 0 || Double.isNaN(editor.order.get(row - 1, 0))
                ? 0
                : Math.floor(editor.order.get(row - 1, 0)) + 1);
      }
    }
  }

  /** See {@link RowKeys#order}. With NaN, a node takes one that suits its place in its list. */
  public void setOrder(EntityType type, int row, double order) {
    rows(type).order.set(row, 0, order);
  }

  /** Orders the children of the nodes from {@code first} on, whose lists came from a file. */
  public void orderChildren(int first) {
    Nodes all = nodes().build();
    DoubleColumn.Editor order = rows(EntityType.NODE).order;
    all.childLists()
        .forEachRow(first, all.size(), node -> SiblingOrder.number(all.children(node), order));
  }

  /** Numbers those of a list's nodes that have no order, or one that does not fit. */
  public void order(Ids siblings) {
    SiblingOrder.fit(siblings, rows(EntityType.NODE).order);
  }

  /** Changes the references in the components of {@link #before} that pass a test. */
  public void renumberReferences(
      Predicate<Component<?>> which, References.Renumbering renumbering) {
    EntityType.ALL.stream()
        .flatMap(type -> before.components(type).stream())
        .filter(which)
        .filter(each -> each.type().hasReferences())
        .forEach(each -> renumber(each, renumbering));
  }

  private <T> void renumber(Component<T> component, References.Renumbering renumbering) {
    Function<T, T> renumbered =
        new IdentityMemo<>(value -> component.type().renumbered(value, renumbering));
    component
        .column(before)
        .forEachRow(row -> {
          T value = component.get(before, row);
          if (value != null && !renumbered.apply(value).equals(value)) {
            component.set(this, row, renumbered.apply(value));
          }
        });
  }

  public void showScene(int index) {
    scene = index;
  }

  public boolean is(Flag flag, int node) {
    return flag.in(flags.get(node));
  }

  public void set(Flag flag, int node, boolean on) {
    flags.set(node, flag.set(flags.get(node), on));
  }

  /** Copies all the flags of a run of nodes. */
  void copyFlags(int node, Document from, int source, int count) {
    flags.copy(node, from.flags(), source, count);
  }

  /** Deletes a node of {@link #before} and all that is under it. */
  public void delete(int node) {
    before
        .nodes()
        .descend(
            Ids.of(node),
            row -> {
              set(Flag.DELETED, row, true);
              return !before.isDeleted(row);
            });
  }

  public void setLook(int node, Look look) {
    Look.COMPONENT.set(this, node, look.isPlain() ? null : look);
  }

  /** Gives a node the name that the user chose. */
  public void rename(int node, String name) {
    nodes().setName(node, name);
    serial = Math.max(serial, NameSerials.after(name));
  }

  /** Gives a node a name like this one that no other node has. */
  public void nameUniquely(int node, String like) {
    byte[] utf8 = like.getBytes(StandardCharsets.UTF_8);
    nodes().setName(node, NameSerials.name(utf8, 0, utf8.length, serial++));
  }

  /** The same, after the name of {@code source} among {@code others}. */
  public void nameUniquely(int node, Nodes others, int source) {
    if (others.names().has(source)) {
      others
          .names()
          .read(
              source,
              (like, from, length) ->
                  nodes().setName(node, NameSerials.name(like, from, length, serial++)));
    } else {
      nameUniquely(node, "");
    }
  }

  /** Gives a node this very name, or if that is empty one like {@code otherwise}. */
  public void name(int node, String name, String otherwise) {
    if (name.isEmpty()) {
      nameUniquely(node, otherwise);
    } else {
      rename(node, name);
    }
  }

  /** Keeps new names clear of those of nodes that join the scene as they are. */
  public void reserveNames(Nodes others) {
    serial = Math.max(serial, NameSerials.after(others));
  }

  /** Adds an empty root as what the edit has {@link #made}. For its name, see {@link #name}. */
  public int addNode(String name, String otherwise, Vector3dc position) {
    int node = nodes().add();
    name(node, name, otherwise);
    nodes().setTranslation(node, position);
    attach(node, -1);
    made(node);
    return node;
  }

  /** Adds an empty node, uniquely named, under a parent or for -1 among the roots. */
  public int addGroup(String like, int parent) {
    int group = nodes().add();
    nameUniquely(group, like);
    attach(group, parent);
    return group;
  }

  /**
   * Makes a node that has no parent a child of {@code parent}, or for -1 a root of the shown scene:
   * the last, unless it has been given an order. Child lists grow once, when the document is built.
   */
  public void attach(int node, int parent) {
    if (lastAttached == null || parent != lastParent) {
      lastAttached = attached.computeIfAbsent(parent, _ -> new IntList());
      lastParent = parent;
    }
    lastAttached.add(node);
  }

  /** Takes a node out of its parent's list. */
  public void detach(int node) {
    int parent = nodes().parent(node);
    setChildren(parent, Ids.of(children(parent).stream().filter(child -> child != node)));
  }

  /** A node's children, or for -1 the roots, without those that are yet to be attached. */
  public Ids children(int parent) {
    return parent < 0 ? model.scenes().get(scene).roots() : nodes().children(parent);
  }

  public void setChildren(int parent, Ids children) {
    order(children);
    store(parent, children);
  }

  private void store(int parent, Ids children) {
    if (parent < 0) {
      model.scenes().set(scene, model.scenes().get(scene).withRoots(children));
    } else {
      nodes().setChildren(parent, children);
    }
  }

  /** The document as it is now; {@link #before} itself if nothing differs. Editing may go on. */
  public Document build() {
    attached.forEach((parent, more) ->
        store(
            parent,
            SiblingOrder.joined(children(parent), more.toArray(), rows(EntityType.NODE).order)));
    attached.clear();
    lastAttached = null;
    numberRows(_ -> context.keys());
    List<RowKeys> keys = new ArrayList<>(start.parts().rows());
    for (int type = 0; type < rows.length; type++) {
      RowKeys.Editor editor = rows[type];
      if (editor != null) {
        keys.set(type, editor.build());
      }
    }

    Document.Parts parts =
        new Document.Parts(
            model.build(),
            flags.build(),
            origins.build(),
            prefabs.build(),
            keys,
            buildColumns(),
            scene,
            serial);
    return parts.equals(before.parts()) ? before : new Document(parts, before);
  }

  private Map<ColumnComponent<?>, Column<?>> buildColumns() {
    if (columns.isEmpty()) {
      return start.parts().columns();
    }
    Map<ColumnComponent<?>, Column<?>> built = new LinkedHashMap<>(start.parts().columns());
    columns.forEach((component, editor) -> built.put(component, editor.build()));
    built.values().removeIf(column -> column.equals(Column.empty()));
    return built;
  }
}
