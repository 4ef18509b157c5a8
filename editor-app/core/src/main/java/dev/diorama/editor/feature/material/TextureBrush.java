package dev.diorama.editor.feature.material;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Shows the chosen texture on each instance, or each material slot, that a stroke passes over. */
public final class TextureBrush implements Tool {
  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final OptionValue<Boolean> oneSlot = OptionValue.of(false);

  public TextureBrush(EditSession session, LibraryChoice libraryChoice) {
    this.session = session;
    this.libraryChoice = libraryChoice;
  }

  @Override
  public String hint() {
    return libraryChoice
        .image()
        .map(image ->
            "Drag: paint %s    Ctrl: %s    Shift: wipe off    I: pick one up"
                .formatted(
                    session.document().model().image(image).name(),
                    oneSlot.get() ? "whole instances" : "one slot"))
        .orElse("Choose a texture in the library, or pick one up with I.");
  }

  @Override
  public List<ToolOption> options() {
    return List.of(new ToolOption.Switch("Only the slot under the pointer", oneSlot));
  }

  @Override
  public Gesture press(Pointer pointer) {
    return (pointer.shift() ? Optional.of(-1) : libraryChoice.image())
        .<Gesture>map(image -> new TextureStroke(pointer, image))
        .orElse(Gesture.NONE);
  }

  private final class TextureStroke extends EditGesture {
    private final Map<Integer, BitSet> nodesBySlot = new TreeMap<>();
    private final int image;
    private final boolean bySlot;
    private Pointer last;

    TextureStroke(Pointer start, int image) {
      super(session);
      this.image = image;
      bySlot = oneSlot.get() != start.control();
      last = start;
    }

    @Override
    public void move(Pointer pointer) {
      boolean more = false;
      for (Pointer passed : pointer.pathFrom(last)) {
        more |=
            EditSession.pickUnlocked(index(), passed)
                .filter(hit -> Recipes.whole(world.document(), hit.node()) == hit.node())
                .map(this::add)
                .orElse(false);
      }
      last = pointer;
      if (more) {
        show(
            new Sequence(
                "Texture",
                nodesBySlot.entrySet().stream()
                    .map(each ->
                        new LookFields(each.getKey())
                            .texture()
                            .set(Targets.of(Selection.of(each.getValue())), image))
                    .toList()));
      }
    }

    /** Says whether it is new. */
    private boolean add(PickResult hit) {
      BitSet nodes =
          nodesBySlot.computeIfAbsent(
              bySlot ? hit.slot() : LookFields.ALL.slot(), _ -> new BitSet());
      boolean fresh = !nodes.get(hit.node());
      nodes.set(hit.node());
      return fresh;
    }
  }
}
