package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.EntryIndex;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.value.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Adds another document's rows to a draft, for a join or a paste. A model, a texture or any other
 * entry that the draft has already is used in place of a second one. Scenes are the caller's.
 */
public final class DocumentMerger {
  private final Draft draft;
  private final Document into;
  private final Retention retention;
  private final Document from;
  private final boolean pasting;
  private final int[][] rows = new int[EntityType.ALL.size()][];
  private final Map<EntityType, BitSet> shared = new HashMap<>();
  private final Map<Kind, EntryIndex> indexes = new EnumMap<>(Kind.class);
  private final Naming namesThere;
  private final Naming namesHere;
  private final long[] nodeKeys;
  private final RowTransfer transfer;

  /**
   * Merges.
   *
   * @param pasting whether nodes get new keys and names, and a thing that both have is taken as it
   *     is in the draft although it has changed. Else only what is equal is shared, and keys last.
   */
  public DocumentMerger(Draft draft, Document other, boolean pasting) {
    this.draft = draft;
    this.pasting = pasting;
    into = draft.settle();
    retention = Retention.of(other);
    from = retention.document();
    namesThere = new KeyNaming(from);
    namesHere = new KeyNaming(into);
    nodeKeys = new long[from.nodes().size()];
    transfer = new RowTransfer(from, draft, this::renumber);
    for (EntityType type : EntityType.ALL) {
      int[] none = new int[from.size(type)];
      Arrays.fill(none, -1);
      rows[type.index()] = none;
      shared.put(type, new BitSet());
    }
    List<Runnable> copying = new ArrayList<>();
    for (EntityType type : EntityType.ALL) {
      if (!type.equals(EntityType.SCENE) && !type.equals(EntityType.SETTINGS)) {
        share(type);
        copying.add(allocate(type));
      }
    }
    copying.forEach(Runnable::run);
    finishNodes();
    Model merged = draft.model().build();
    indexes.forEach((kind, index) -> index.handOn(merged.table(kind)));
  }

  /** The draft's row for one of the other's; -1 if there is none. */
  public int row(EntityType type, int source) {
    return source < 0 ? -1 : rows(type)[source];
  }

  public Ids nodes(Ids sources) {
    return Ids.of(
        sources.stream().filter(retention.nodes()::get).map(node -> row(EntityType.NODE, node)));
  }

  /**
   * Gives the draft those of the other's settings that it has left at their defaults, and returns
   * the others.
   */
  public List<Component<?>> takeSettings() {
    List<Component<?>> refused = new ArrayList<>();
    from.components(EntityType.SETTINGS).stream()
        .filter(each -> each.has(from, 0))
        .forEach(each -> {
          if (!each.has(into, 0)) {
            takeSetting(each);
          } else if (!each.same(into, 0, from, 0)) {
            refused.add(each);
          }
        });
    return refused;
  }

  private <T> void takeSetting(Component<T> setting) {
    setting.set(
        draft,
        0,
        setting.type().renumbered(Objects.requireNonNull(setting.get(from, 0)), this::renumber));
  }

  private int[] rows(EntityType type) {
    return rows[type.index()];
  }

  private BitSet shared(EntityType type) {
    return Objects.requireNonNull(shared.get(type));
  }

  /** The same for one of glTF's kinds. */
  public int renumber(Kind kind, int source) {
    return row(EntityType.of(kind), source);
  }

  private void share(EntityType type) {
    if (type.equals(EntityType.NODE)) {
      // A prefab can be shared only if the models in it are, which may come later in the list.
      for (int before = -1; before < shared(type).cardinality(); ) {
        before = shared(type).cardinality();
        from.library().models().forEach(this::shareModel);
      }
      return;
    }
    for (int source = 0; source < from.size(type); source++) {
      int twin = from.has(type, source) ? twin(type, source) : -1;
      if (twin >= 0
          && ((pasting && type.gltf() != null && isKin(type, source))
              || isEqual(type, source, twin, new BitSet()))) {
        pair(type, source, twin);
      }
    }
    if (type.gltf() != null
        && Stream.of(from, into)
            .flatMap(each -> each.library().opened().stream())
            .allMatch(GltfPassthrough::canShare)) {
      shareByContent(type, type.gltf());
    }
  }

  /** What a kit's files repeat is there once. */
  private void shareByContent(EntityType type, Kind kind) {
    Table theirs = from.model().table(kind);
    theirs
        .ids()
        .filter(id -> row(type, id) < 0 && ModelMerger.isShareable(kind, theirs.get(id)))
        .forEach(id -> {
          int twin =
              indexes
                  .computeIfAbsent(kind, _ -> EntryIndex.take(into.model().table(kind)))
                  .find(draft.model(), kind, theirs.get(id).renumbered(kind, this::renumber));
          if (twin >= 0) {
            pair(type, id, twin);
          }
        });
  }

  private void pair(EntityType type, int source, int twin) {
    rows(type)[source] = twin;
    shared(type).set(source);
  }

  private int twin(EntityType type, int source) {
    int twin = draft.find(type, from.key(type, source));
    return into.has(type, twin) ? twin : -1;
  }

  private boolean isKin(EntityType type, int source) {
    return Keys.isRandom(from.key(type, source));
  }

  private void shareModel(LibraryModel model) {
    BitSet parts = from.subtrees(Ids.of(model.root()));
    int root = twin(EntityType.NODE, model.root());
    if (root >= 0
        && into.subtrees(Ids.of(root)).cardinality() == parts.cardinality()
        && parts.stream()
            .allMatch(part ->
                twin(EntityType.NODE, part) >= 0
                    && isEqual(EntityType.NODE, part, twin(EntityType.NODE, part), parts))) {
      from.nodes()
          .descend(
              Ids.of(model.root()),
              part -> {
                pair(EntityType.NODE, part, draft.find(EntityType.NODE, from.key(part)));
                nodeKeys[part] = from.key(part);
                return true;
              });
    }
  }

  private boolean isEqual(EntityType type, int source, int twin, BitSet sameModel) {
    return from.components(type, into).stream()
        .allMatch(each -> isLenient(each, source) || isEqual(each, source, twin, sameModel));
  }

  /** Defaults that have changed since the copying do not make it another model. */
  private boolean isLenient(Component<?> component, int source) {
    return component.equals(Library.DEFINITION)
        || component.equals(Library.KEPT)
        || component.equals(Library.MATERIAL_AS_READ)
        || component.equals(Library.IMAGE_SOURCE)
        || (pasting
            && (component.equals(GltfComponents.MEMBERS) || component.equals(Library.AS_READ))
            && isKin(EntityType.NODE, source));
  }

  /** As stored, and with all that it refers to shared too, as far as that is known yet. */
  private <T> boolean isEqual(Component<T> component, int source, int twin, BitSet sameModel) {
    T theirs = component.get(from, source);
    T ours = component.get(into, twin);
    if (theirs == null || ours == null || !component.type().hasReferences()) {
      return Objects.equals(theirs, ours);
    }
    boolean[] equal = {
      component.type().write(theirs, namesThere).equals(component.type().write(ours, namesHere))
    };
    component
        .type()
        .forEachReference(
            theirs,
            (kind, row) -> {
              EntityType type = EntityType.of(kind);
              equal[0] &=
                  type.index() > component.entity().index()
                      || shared(type).get(row)
                      || !from.has(type, row)
                      || (kind == Kind.NODE && sameModel.get(row));
            });
    return equal[0];
  }

  /** Adds a row for each that is kept and not shared, and returns the work of filling them. */
  private Runnable allocate(EntityType type) {
    int first = draft.size(type);
    BitSet added = retention.rows(type);
    if (type.equals(EntityType.IMAGE)) {
      added.set(0, from.size(type));
    }
    added.andNot(shared(type));
    if (pasting && type.equals(EntityType.FILE)) {
      IntStream.range(0, from.size(type)).filter(this::addsNothing).forEach(added::clear);
    }
    int[] sources = added.stream().toArray();
    int[] targets = rows(type);
    for (int source : sources) {
      targets[source] = draft.add(type);
    }
    boolean isOfNodes = type.equals(EntityType.NODE);
    for (int source : sources) {
      draft.setKey(type, targets[source], isOfNodes ? nodeKey(source) : key(type, source, true));
      if (isOfNodes && from.nodes().parent(source) >= 0) {
        draft.setOrder(type, targets[source], from.order(type, source));
      }
    }
    return () -> transfer.copy(type, Runs.fromSources(sources, first));
  }

  private boolean addsNothing(int source) {
    GltfPassthrough file = Library.OPENED.get(from, source);
    return file != null
        && file.spare().values().stream().allMatch(Ids::isEmpty)
        && into.library().opened().stream().anyMatch(own -> own.root().equals(file.root()));
  }

  private long key(EntityType type, int source, boolean lasts) {
    long key = from.key(type, source);
    return lasts && isKin(type, source) && draft.find(type, key) < 0
        ? key
        : draft.unusedKey(type, into, draft.context().keys());
  }

  /** A derived key is derived anew, from those that its root and its template have got. */
  private long nodeKey(int source) {
    if (nodeKeys[source] == 0) {
      int parent = from.nodes().parent(source);
      int root = from.placement(source);
      int template = from.template(source);
      if (from.is(Flag.GENERATED, source)) {
        nodeKeys[source] =
            Keys.derive(nodeKey(parent), Keys.placeOf(from.key(source), from.key(parent)));
      } else if (template >= 0
          && root != source
          && from.key(source) == Keys.derive(from.key(root), from.key(template))) {
        nodeKeys[source] = Keys.derive(nodeKey(root), nodeKey(template));
      } else {
        nodeKeys[source] = key(EntityType.NODE, source, !pasting || from.isTemplate(source));
      }
    }
    return nodeKeys[source];
  }

  private void finishNodes() {
    int added = 0;
    for (LibraryModel model : from.library().models()) {
      if (!shared(EntityType.NODE).get(model.root())) {
        Library.placeLast(draft, row(EntityType.NODE, model.root()), added++);
      }
    }
    draft.reserveNames(pasting ? Nodes.EMPTY : from.nodes());
    if (pasting) {
      Document merged = draft.build();
      Map<Integer, Function<JsonObject, JsonObject>> followers = new HashMap<>();
      retention.nodes().stream()
          .filter(from::isLive)
          .forEach(source -> {
            int node = row(EntityType.NODE, source);
            int template = from.template(source);
            if (!from.is(Flag.GENERATED, source)
                && (template < 0 || from.placement(source) == source)) {
              draft.nameUniquely(node, from.nodes(), source);
            }
            if (template >= 0) {
              draft
                  .nodes()
                  .setRest(
                      node,
                      followers
                          .computeIfAbsent(
                              template,
                              _ ->
                                  Defaults.following(
                                      References.renumber(
                                          Kind.NODE, from.nodes().rest(template), this::renumber),
                                      merged.nodes().rest(row(EntityType.NODE, template))))
                          .apply(merged.nodes().rest(node)));
            }
            if (!from.nodes().children(source).isEmpty()) {
              from.components(EntityType.NODE).stream()
                  .filter(each -> each.scope() == Component.Scope.COPIED)
                  .forEach(each -> reattach(each, source));
            }
          });
    }
  }

  /** A pasted recipe goes on using inputs that were not copied, if the draft has them. */
  private <T> void reattach(Component<T> component, int source) {
    T value = component.get(from, source);
    if (value != null) {
      component.set(
          draft,
          row(EntityType.NODE, source),
          component
              .type()
              .renumbered(
                  value,
                  (kind, row) ->
                      renumber(kind, row) >= 0 || kind != Kind.NODE
                          ? renumber(kind, row)
                          : twin(EntityType.NODE, row)));
    }
  }
}
