package dev.diorama.assets.gltf;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The accessors and views that an extension was read from, which need not be kept after that. */
final class ConsumedEntries {
  private final Map<Kind, BitSet> ids =
      Map.of(Kind.ACCESSOR, new BitSet(), Kind.VIEW, new BitSet());

  /** Notes an entry; nothing for -1. */
  void add(Kind kind, int id) {
    mark(kind, id, true);
  }

  /** Removes those that nothing else refers to. */
  void removeUnused(ModelEditor model) {
    if (ids.values().stream().allMatch(BitSet::isEmpty)) {
      return;
    }
    Model before = model.build();
    for (Kind user : List.of(Kind.MESH, Kind.SKIN, Kind.ANIMATION, Kind.PROPERTY_TABLE)) {
      before.table(user).ids().forEach(id -> markTargets(before, user, id, false));
    }
    BitSet accessors = Objects.requireNonNull(ids.get(Kind.ACCESSOR));
    accessors.stream().forEach(id -> markTargets(before, Kind.ACCESSOR, id, true));
    before
        .table(Kind.ACCESSOR)
        .ids()
        .filter(id -> !accessors.get(id))
        .forEach(id -> markTargets(before, Kind.ACCESSOR, id, false));
    ids.forEach((kind, unused) -> unused.stream().forEach(id -> model.set(kind, id, null)));
  }

  private void markTargets(Model model, Kind kind, int id, boolean unused) {
    References.forEach(kind, model.table(kind).get(id).json(), (k, at) -> mark(k, at, unused));
  }

  private void mark(Kind kind, int id, boolean unused) {
    BitSet marks = ids.get(kind);
    if (marks != null && id >= 0) {
      marks.set(id, unused);
    }
  }
}
