package dev.diorama.editor.edit;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Changes the look of these instances, and of no other. Nodes without the slot are passed over.
 *
 * @param slot a material slot's index, or {@link #EVERY_SLOT}
 */
public record SetLook(String label, Selection nodes, int slot, UnaryOperator<SlotLook> change)
    implements Edit {
  public static final int EVERY_SLOT = -1;

  private record Before(int mesh, Look look) {}

  /** Shows an image on the instances; for -1, their own colour again. */
  public static SetLook withImage(Selection nodes, int slot, int image) {
    return new SetLook("Texture", nodes, slot, look -> look.withImage(image));
  }

  /** Shows a library material on the instances as it is; for -1, their mesh's own again. */
  public static SetLook withMaterial(Selection nodes, int slot, int material) {
    return new SetLook("Material", nodes, slot, _ -> SlotLook.PLAIN.withMaterial(material));
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Map<Before, Look> results = new HashMap<>();
    nodes.stream()
        .filter(node -> document.nodes().mesh(node) >= 0 && document.isLive(node))
        .forEach(node -> {
          Look look = document.look(node);
          Before before = new Before(document.nodes().mesh(node), look);
          Look after = results.computeIfAbsent(before, _ -> changed(document, before));
          if (!after.equals(look)) {
            draft.setLook(node, after);
          }
        });
  }

  @Override
  public Optional<Edit> repeated(Selection selection) {
    return Optional.of(new SetLook(label, selection, slot, change));
  }

  private Look changed(Document document, Before before) {
    int slots =
        document.model().field(Kind.MESH, before.mesh()).get("primitives").elements().size();
    Look look = before.look();
    return new Look(
        IntStream.range(0, slots)
            .mapToObj(
                i -> slot == EVERY_SLOT || slot == i ? change.apply(look.slot(i)) : look.slot(i))
            .toList());
  }
}
