package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Which instances show which image, through a material or a look. It takes a pass over all. */
public final class ImageUsers {
  private record Appearance(int mesh, Look look) {}

  private final Document document;
  private final Map<Appearance, Ids> images = new HashMap<>();

  private ImageUsers(Document document) {
    this.document = document;
  }

  /** By image id, how many instances show it, in all scenes. */
  public static int[] count(Document document) {
    int[] counts = new int[document.model().size(Kind.IMAGE)];
    ImageUsers users = new ImageUsers(document);
    IntStream.range(0, document.nodes().size())
        .filter(document::isLive)
        .forEach(node -> users.images(node).forEach(image -> counts[image]++));
    return counts;
  }

  /** The instances of the shown scene that show any of these images. */
  public static Selection of(Document document, Ids wanted) {
    BitSet sought = new BitSet();
    wanted.forEach(sought::set);
    ImageUsers users = new ImageUsers(document);
    BitSet found = new BitSet();
    document.subtrees(document.roots()).stream()
        .forEach(node ->
            users
                .images(node)
                .forEach(image -> found.set(node, found.get(node) || sought.get(image))));
    return Selection.of(found);
  }

  private Ids images(int node) {
    int mesh = document.nodes().mesh(node);
    return mesh < 0
        ? Ids.EMPTY
        : images.computeIfAbsent(new Appearance(mesh, document.look(node)), this::find);
  }

  private Ids find(Appearance appearance) {
    Model model = document.model();
    int own = model.size(Kind.TEXTURE);
    IntStream.Builder found = IntStream.builder();
    var primitives = model.mesh(appearance.mesh());
    for (int index = 0; index < primitives.size(); index++) {
      SlotLook slot = appearance.look().slot(index).in(model);
      var material = slot.material(model, slot.base(primitives.get(index)), own);
      References.forEach(
          Kind.MATERIAL,
          material,
          (_, texture) -> {
            if (texture == own) {
              found.add(slot.image());
            } else {
              model.texture(texture).ifPresent(shown -> found.add(shown.image()));
            }
          });
    }
    return Ids.of(found.build().distinct());
  }
}
