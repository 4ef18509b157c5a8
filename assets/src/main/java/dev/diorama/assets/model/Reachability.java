package dev.diorama.assets.model;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The mark phase of garbage collection: finds the entries that some nodes and entries use, directly
 * or not. It never leads on to a node.
 */
public final class Reachability {
  private final Model model;
  private final Map<Kind, BitSet> reached = new EnumMap<>(Kind.class);

  /** Entries whose references are yet to be followed. A chain of them can be of any length. */
  private final Deque<PendingEntry> pending = new ArrayDeque<>();

  private record PendingEntry(Kind kind, int id) {}

  public Reachability(Model model) {
    this.model = model;
  }

  /** The ids reached so far. The set is live. */
  public BitSet of(Kind kind) {
    return reached.computeIfAbsent(kind, _ -> new BitSet());
  }

  public void addNodes(BitSet nodes) {
    Nodes all = model.nodes();
    BitSet meshes = of(Kind.MESH);
    Consumer<JsonObject> reading = IdentityMemo.visiting(rest -> addUsedBy(Kind.NODE, rest));
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      int mesh = all.mesh(node);
      if (mesh >= 0 && !meshes.get(mesh)) {
        add(Kind.MESH, mesh);
      }
    }
    all.rests()
        .forEachRow(node -> {
          if (nodes.get(node)) {
            reading.accept(all.rest(node));
          }
        });
    of(Kind.NODE).or(nodes);
  }

  public void addAll(Map<Kind, Ids> entries) {
    entries.forEach((kind, ids) -> ids.forEach(id -> add(kind, id)));
  }

  /** Passes over vacant rows. */
  public void add(Kind kind, int id) {
    mark(kind, id);
    followPending();
  }

  /** Adds what the scenes' extensions use, such as their sounds and skies. */
  public void addScenes() {
    model
        .scenes()
        .forEach(scene -> {
          var _ = scene.renumbered(References.visiting(this::add));
        });
  }

  void addRoot() {
    References.rewriteRoot(
        JsonCursor.of("", model.root()), References.visiting(this::add).asRewriting());
  }

  void addUsedBy(Kind kind, JsonObject json) {
    References.forEach(kind, json, this::mark);
    followPending();
  }

  private void mark(Kind kind, int id) {
    if (kind != Kind.NODE && model.table(kind).has(id) && !of(kind).get(id)) {
      of(kind).set(id);
      pending.push(new PendingEntry(kind, id));
    }
  }

  private void followPending() {
    while (!pending.isEmpty()) {
      PendingEntry row = pending.pop();
      References.forEach(row.kind(), model.table(row.kind()).get(row.id()).json(), this::mark);
    }
  }

  /** The ids of the entries of this kind that have not been reached. */
  public Ids missed(Kind kind) {
    BitSet found = of(kind);
    return Ids.of(model.table(kind).ids().filter(id -> !found.get(id)));
  }
}
