package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Reachability;
import java.util.ArrayList;
import java.util.List;

/**
 * How an instance differs from its mesh, by material slot. Instances that look alike share one.
 * Slots past the end of the list are plain.
 */
public record Look(List<SlotLook> slots) {
  public static final Look PLAIN = new Look(List.of());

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

  /** Adds the images and materials that this look names. */
  public void reach(Reachability reach) {
    for (SlotLook slot : slots) {
      reach.add(Kind.IMAGE, slot.image());
      reach.add(Kind.MATERIAL, slot.material());
    }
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
