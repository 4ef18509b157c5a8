package dev.diorama.editor.ui.common;

import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;

/** Hiding and locking, which the menus and the tree's rows both offer. */
public enum NodeSwitch {
  HIDDEN(Flag.HIDDEN, "Hide", "Show"),
  LOCKED(Flag.LOCKED, "Lock", "Unlock");

  private final Flag flag;
  private final String switchOn;
  private final String switchOff;

  NodeSwitch(Flag flag, String switchOn, String switchOff) {
    this.flag = flag;
    this.switchOn = switchOn;
    this.switchOff = switchOff;
  }

  public String title() {
    return switchOn;
  }

  /** Gives the nodes the opposite of what {@code leader} has. */
  public void toggle(Editor editor, Targets nodes, int leader) {
    boolean on = !editor.document().is(flag, leader);
    editor.apply(on ? switchOn : switchOff, field().set(nodes, on));
  }

  public void clearAll(Editor editor, String label) {
    editor.apply(label, field().set(Targets.of(editor.document().having(flag)), false));
  }

  private Field<Boolean> field() {
    return this == HIDDEN ? HierarchyFeature.HIDDEN : HierarchyFeature.LOCKED;
  }
}
