package dev.diorama.editor.ui.fields;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields in which the selected nodes differ: among the first few at once, and among the
 * rest in the background.
 */
final class MixedValues {
  private static final int FEW = 200;

  /** Numbers that differ by less look the same in a field. */
  private static final double TOLERANCE = 5e-5;

  /** The worker gives it up once another has taken its place. */
  private record Comparison(Document document, Selection nodes, AtomicBoolean isDropped) {}

  private final LatestTask comparing = new LatestTask();

  private @Nullable Comparison current;

  private Map<Field<?>, BitSet> amongAll = Map.of();

  /**
   * Updates each binding. A drag's preview, which is not {@code isCommitted}, goes by the last
   * comparison of all nodes.
   */
  void show(
      List<FieldBinding<?>> bindings,
      Document document,
      int active,
      Selection nodes,
      boolean isCommitted) {
    if (current != null
        && !(current.nodes.equals(nodes) && (!isCommitted || current.document.equals(document)))) {
      current.isDropped.set(true);
      current = null;
      comparing.cancel();
      amongAll = Map.of();
    }
    if (current == null && isCommitted && nodes.size() > FEW) {
      Comparison next = new Comparison(document, nodes, new AtomicBoolean());
      current = next;
      compareAll(bindings, next, active);
    }
    for (FieldBinding<?> binding : bindings) {
      BitSet parts =
          nodes.size() > 1
              ? differing(binding.field(), document, active, nodes.stream().limit(FEW))
              : new BitSet();
      parts.or(amongAll.getOrDefault(binding.field(), new BitSet()));
      binding.show(parts);
    }
  }

  private void compareAll(List<FieldBinding<?>> bindings, Comparison comparison, int active) {

    comparing.runOver(
        comparison.nodes.size(),
        () ->
            bindings.stream()
                .collect(
                    Collectors.<FieldBinding<?>, Field<?>, BitSet>toMap(
                        FieldBinding::field,
                        binding ->
                            differing(
                                binding.field(),
                                comparison.document,
                                active,
                                comparison.nodes.stream()
                                    .takeWhile(_ -> !comparison.isDropped.get())))),
        found -> {
          if (!comparison.isDropped.get()) {
            amongAll = found;
            bindings.forEach(
                binding -> binding.show(found.getOrDefault(binding.field(), new BitSet())));
          }
        });
  }

  /**
   * The numbers of a tuple in which any node differs from the active one; for another type, bit 0.
   */
  private static <T> BitSet differing(
      Field<T> field, Document document, int active, IntStream nodes) {
    BitSet found = new BitSet();
    T shown = Objects.requireNonNull(field.get(document, active));
    double[] numbers = numbers(field.type(), shown);
    var _ =
        nodes.anyMatch(node -> {
          T own = field.get(document, node);
          if (own != null && !own.equals(shown)) {
            double[] others = numbers(field.type(), own);
            for (int part = 0; part < Math.max(numbers.length, 1); part++) {
              if (numbers.length == 0 || Math.abs(others[part] - numbers[part]) > TOLERANCE) {
                found.set(part);
              }
            }
          }
          return found.cardinality() == Math.max(numbers.length, 1);
        });
    return found;
  }

  private static <T> double[] numbers(ValueType<T> type, T value) {
    return type instanceof TupleType<T> tuple
        ? tuple.numbers().apply(value)
        : value instanceof Float || value instanceof Double
            ? new double[] {((Number) value).doubleValue()}
            : new double[0];
  }
}
