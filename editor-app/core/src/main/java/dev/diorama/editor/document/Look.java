package dev.diorama.editor.document;

import dev.diorama.editor.value.IndexedType;
import dev.diorama.editor.value.MappedType;
import dev.diorama.editor.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * How an instance differs from its mesh, by material slot. Instances that look alike share one.
 * Slots past the end of the list are plain.
 */
public record Look(List<SlotLook> slots) {
  public static final Look PLAIN = new Look(List.of());

  public static final ColumnComponent<Look> COMPONENT =
      new ColumnComponent<>(EntityType.NODE, "look", Look::type, Component.Scope.INHERITED);

  public static ValueType<Look> type() {
    return new MappedType<>(
        new IndexedType<>(SlotLook.type(), SlotLook.PLAIN), Look::slots, Look::new);
  }

  public Look {
    int length = slots.size();
    while (length > 0 && slots.get(length - 1).equals(SlotLook.PLAIN)) {
      length--;
    }
    slots = List.copyOf(slots.subList(0, length));
  }

  public boolean isPlain() {
    return slots.isEmpty();
  }

  public SlotLook slot(int index) {
    return index < slots.size() ? slots.get(index) : SlotLook.PLAIN;
  }

  public Look with(int index, SlotLook slot) {
    List<SlotLook> changed = new ArrayList<>(slots);
    while (changed.size() <= index) {
      changed.add(SlotLook.PLAIN);
    }
    changed.set(index, slot);
    return new Look(changed);
  }
}
