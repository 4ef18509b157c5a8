package dev.diorama.editor.ui.fields;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Two-way data binding for one field: the value that is shown, and the edits that set it. A node's
 * field is set on the whole selection.
 */
public final class FieldBinding<T> {
  private final WindowContext context;
  private final Field<T> field;
  private final List<Consumer<T>> updaters = new ArrayList<>();
  private int row;
  private @Nullable T value;
  private BitSet mixed = new BitSet();
  private boolean isUpdating;

  /** A reference is shown by its name, which may change while the value does not. */
  private boolean isStale;

  FieldBinding(WindowContext context, Field<T> field) {
    this.context = context;
    this.field = field;
  }

  public WindowContext context() {
    return context;
  }

  public Field<T> field() {
    return field;
  }

  /**
   * The updater is given each value that is to be shown. What it does to its control makes no edit.
   */
  public void onShow(Consumer<T> updater) {
    updaters.add(updater);
  }

  /** Whether the selected nodes differ in it. */
  public boolean isMixed() {
    return !mixed.isEmpty();
  }

  /** The same for one number of a tuple. */
  boolean isMixed(int part) {
    return mixed.get(part);
  }

  public Targets targets() {
    return field.entity().equals(EntityType.NODE) ? context.editor().targets() : Targets.of(row);
  }

  public Edit set(T fresh) {
    return field.set(targets(), fresh);
  }

  /**
   * Sets a function of the shown row's value. During a drag, that is the value which it began with.
   */
  public Edit update(UnaryOperator<T> change) {
    return set(
        change.apply(
            Objects.requireNonNull(field.get(context.editor().history().committed(), row))));
  }

  /** The same for a list, which {@code change} is given a copy of. */
  public static <E> Edit updateList(FieldBinding<List<E>> binding, Consumer<List<E>> change) {
    return binding.update(before -> {
      List<E> all = new ArrayList<>(before);
      change.accept(all);
      return List.copyOf(all);
    });
  }

  /**
   * Sets a value that the user has chosen in a control. If that is refused, the control goes back.
   */
  public void apply(T fresh) {
    if (!isUpdating) {
      try {
        context.editor().apply(set(fresh));
      } finally {
        updateControls();
      }
    }
  }

  /** Reads a row, and says whether it has such a value. */
  boolean read(Document document, int shownRow) {
    T now = field.get(document, shownRow);
    isStale |= !Objects.equals(now, value) || field.type().hasReferences();
    row = shownRow;
    value = now;
    return now != null;
  }

  void show(BitSet mixedParts) {
    if (isStale || !mixedParts.equals(mixed)) {
      mixed = mixedParts;
      isStale = false;
      updateControls();
    }
  }

  private void updateControls() {
    T shown = value;
    if (shown != null) {
      isUpdating = true;
      try {
        updaters.forEach(updater -> updater.accept(shown));
      } finally {
        isUpdating = false;
      }
    }
  }
}
