package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Scene;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The next document and selection, while an edit makes them. For one thread. */
public final class Draft {
  private final ModelEditor model;
  private final IntColumn.Editor flags;
  private final Column.Editor<Look> looks;
  private final Origins.Editor origins;
  private final Origins.Editor prefabs;
  private final Column.Editor<Scatter> recipes;
  private final IntColumn.Editor keys;
  private final Column.Editor<Source> imageSources;
  private final List<LibraryModel> models;
  private final List<GltfPassthrough> opened;
  private final Map<Integer, IntList> attached = new LinkedHashMap<>();
  private Document before;
  private Ids materials;
  private @Nullable Image panorama;
  private int scene;
  private int serial;
  private JsonObject preferences;
  private Selection selection;

  public Draft(Document from, Selection selection) {
    before = from;
    model = from.model().edit();
    flags = from.flags().edit();
    looks = from.looks().edit();
    origins = from.origins().edit();
    prefabs = from.prefabs().edit();
    recipes = from.scatters().recipes().edit();
    keys = from.scatters().keys().edit();
    imageSources = from.library().imageSources().edit();
    models = new ArrayList<>(from.library().models());
    opened = new ArrayList<>(from.library().opened());
    materials = from.library().materials();
    panorama = from.library().panorama();
    scene = from.scene();
    serial = from.serial();
    preferences = from.preferences();
    this.selection = selection;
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

  public Origins.Editor origins() {
    return origins;
  }

  public Origins.Editor prefabs() {
    return prefabs;
  }

  /** The library's models, to be changed in place. */
  public List<LibraryModel> models() {
    return models;
  }

  /** An id that no model in the library has. */
  public int freeModelId() {
    return models.isEmpty() ? 0 : models.getLast().id() + 1;
  }

  /** {@link Library#opened}, to be changed in place. */
  public List<GltfPassthrough> opened() {
    return opened;
  }

  /** Keeps a material in the library while nothing uses it. */
  public void keepMaterial(int material) {
    materials = materials.plus(material);
  }

  /** See {@link Library#panorama}. */
  public void setPanorama(@Nullable Image image) {
    panorama = image;
  }

  public void showScene(int index) {
    scene = index;
  }

  public void setPreference(String name, @Nullable Json value) {
    preferences = preferences.with(name, value);
  }

  public void setImageSource(int image, @Nullable Source source) {
    imageSources.set(image, source);
  }

  public boolean is(Flag flag, int node) {
    return flag.in(flags.get(node));
  }

  public void set(Flag flag, int node, boolean on) {
    flags.set(node, flag.set(flags.get(node), on));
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
    looks.set(node, look.isPlain() ? null : look);
  }

  public void setRecipe(int node, @Nullable Scatter recipe) {
    recipes.set(node, recipe);
  }

  /** See {@link Scatters#keys}. */
  public void setKey(int node, int key) {
    keys.set(node, key);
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
              (like, start, length) ->
                  nodes().setName(node, NameSerials.name(like, start, length, serial++)));
    } else {
      nameUniquely(node, "");
    }
  }

  /** Keeps new names clear of those of nodes that join the scene as they are. */
  public void reserveNames(Nodes others) {
    serial = Math.max(serial, NameSerials.after(others));
  }

  /** Adds an empty node, uniquely named, under a parent or for -1 among the roots. */
  public int addGroup(String like, int parent) {
    int group = nodes().add();
    nameUniquely(group, like);
    attach(group, parent);
    return group;
  }

  /**
   * Makes a node that has no parent the last child of {@code parent}, or for -1 the last root of
   * the shown scene. Child lists grow once, when the document is built.
   */
  public void attach(int node, int parent) {
    attached.computeIfAbsent(parent, _ -> new IntList()).add(node);
  }

  /** A node's children, or for -1 the roots, without those that are yet to be attached. */
  public Ids children(int parent) {
    return parent < 0 ? model.scenes().get(scene).roots() : nodes().children(parent);
  }

  public void setChildren(int parent, Ids children) {
    if (parent < 0) {
      Scene shown = model.scenes().get(scene);
      model.scenes().set(scene, shown.withRoots(children));
    } else {
      nodes().setChildren(parent, children);
    }
  }

  /** The document as it is now; {@link #before} itself if nothing differs. Editing may go on. */
  public Document build() {
    attached.forEach((parent, more) -> setChildren(parent, children(parent).plus(more.toArray())));
    attached.clear();
    Library library =
        new Library(
            List.copyOf(models), imageSources.build(), materials, List.copyOf(opened), panorama);
    Document after =
        new Document(
            model.build(),
            flags.build(),
            looks.build(),
            origins.build(),
            prefabs.build(),
            new Scatters(recipes.build(), keys.build()),
            library.equals(before.library()) ? before.library() : library,
            scene,
            serial,
            preferences);
    return after.equals(before) ? before : after;
  }
}
