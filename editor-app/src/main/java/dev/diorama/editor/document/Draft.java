package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The next document and selection, while an edit makes them. For one thread. */
public final class Draft {
  private final Document before;
  private final ModelEditor model;
  private final IntColumn.Editor flags;
  private final Column.Editor<Look> looks;
  private final IntColumn.Editor placements;
  private final IntColumn.Editor originals;
  private final Column.Editor<Source> imageSources;
  private final List<LibraryModel> models;
  private final List<Baggage> opened;
  private final Map<Integer, IntList> attached = new LinkedHashMap<>();
  private int scene;
  private int serial;
  private Selection selection;

  public Draft(Document from, Selection selection) {
    before = from;
    model = from.model().edit();
    flags = from.flags().edit();
    looks = from.looks().edit();
    placements = from.placements().edit();
    originals = from.originals().edit();
    imageSources = from.library().imageSources().edit();
    models = new ArrayList<>(from.library().models());
    opened = new ArrayList<>(from.library().opened());
    scene = from.scene();
    serial = from.serial();
    this.selection = selection;
  }

  /** The document that the edit began with. */
  public Document before() {
    return before;
  }

  public Selection selection() {
    return selection;
  }

  public void select(Selection other) {
    selection = other;
  }

  public ModelEditor model() {
    return model;
  }

  public NodesEditor nodes() {
    return model.nodes();
  }

  /** The library's models, to be changed in place. */
  public List<LibraryModel> models() {
    return models;
  }

  /** {@link Library#opened}, to be changed in place. */
  public List<Baggage> opened() {
    return opened;
  }

  public void showScene(int index) {
    scene = index;
  }

  public void setImageSource(int image, @Nullable Source source) {
    imageSources.set(image, source);
  }

  public void addFlag(int node, int flag) {
    flags.set(node, flags.get(node) | flag);
  }

  public void setLook(int node, Look look) {
    looks.set(node, look.isPlain() ? null : look);
  }

  public void setOrigin(int node, int placement, int original) {
    placements.set(node, placement);
    originals.set(node, original);
  }

  /** Gives a node the name that the user chose. */
  public void rename(int node, String name) {
    nodes().setName(node, name);
    serial = Math.max(serial, Serials.after(name));
  }

  /** Gives a node a name like this one that no other node has. */
  public void nameUniquely(int node, String like) {
    nodes().setName(node, Serials.name(like, serial++));
  }

  /** Keeps new names clear of those of nodes that join the scene as they are. */
  public void reserveNames(Nodes others) {
    serial = Math.max(serial, Serials.after(others));
  }

  /**
   * Makes a node that has no parent the last child of {@code parent}, or for -1 the last root of
   * the shown scene. Child lists grow once, when the document is built.
   */
  public void attach(int node, int parent) {
    attached.computeIfAbsent(parent, _ -> new IntList()).add(node);
  }

  /** The document as it is now, or the very one that the edit began with. Editing may go on. */
  public Document build() {
    attached.forEach((parent, children) -> {
      if (parent < 0) {
        Scene shown = model.scenes().get(scene);
        model.scenes().set(scene, shown.withRoots(shown.roots().plus(children.toArray())));
      } else {
        Ids all = nodes().children(parent).plus(children.toArray());
        nodes().setChildren(parent, all);
      }
    });
    attached.clear();
    Library library = new Library(List.copyOf(models), imageSources.build(), List.copyOf(opened));
    Document after =
        new Document(
            model.build(),
            flags.build(),
            looks.build(),
            placements.build(),
            originals.build(),
            library.equals(before.library()) ? before.library() : library,
            scene,
            serial);
    return after.equals(before) ? before : after;
  }
}
