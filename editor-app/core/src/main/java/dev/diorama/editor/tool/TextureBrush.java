package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Sequence;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.spatial.PickResult;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Shows the chosen texture on each instance, or each material slot, that a stroke passes over. */
final class TextureBrush implements Tool {
  private final EditSession bench;
  private final LibraryChoice palette;
  private final OptionValue<Boolean> oneSlot = OptionValue.of(false);

  TextureBrush(EditSession bench, LibraryChoice palette) {
    this.bench = bench;
    this.palette = palette;
  }

  @Override
  public String hint() {
    return palette
        .image()
        .map(image ->
            "Drag: paint %s    Ctrl: %s    Shift: wipe off    I: pick one up"
                .formatted(
                    bench.document().model().image(image).name(),
                    oneSlot.get() ? "whole instances" : "one slot"))
        .orElse("Choose a texture in the library, or pick one up with I.");
  }

  @Override
  public List<ToolOption> options() {
    return List.of(new ToolOption.Switch("Only the slot under the pointer", oneSlot));
  }

  @Override
  public Gesture press(Pointer pointer) {
    return (pointer.shift() ? Optional.of(-1) : palette.image())
        .<Gesture>map(image -> new Painting(pointer, image))
        .orElse(Gesture.NONE);
  }

  private final class Painting extends EditGesture {
    private final Map<Integer, BitSet> nodesBySlot = new TreeMap<>();
    private final int image;
    private final boolean bySlot;
    private Pointer last;

    Painting(Pointer start, int image) {
      super(bench);
      this.image = image;
      bySlot = oneSlot.get() != start.control();
      last = start;
    }

    @Override
    public void move(Pointer pointer) {
      boolean more = false;
      for (Pointer passed : pointer.trailFrom(last)) {
        more |= EditSession.pickUnlocked(index(), passed).map(this::add).orElse(false);
      }
      last = pointer;
      if (more) {
        show(
            new Sequence(
                "Texture",
                nodesBySlot.entrySet().stream()
                    .<Edit>map(each ->
                        SetLook.withImage(Selection.of(each.getValue()), each.getKey(), image))
                    .toList()));
      }
    }

    /** Says whether it is new. */
    private boolean add(PickResult hit) {
      BitSet nodes =
          nodesBySlot.computeIfAbsent(bySlot ? hit.slot() : SetLook.EVERY_SLOT, _ -> new BitSet());
      boolean fresh = !nodes.get(hit.node());
      nodes.set(hit.node());
      return fresh;
    }
  }
}
