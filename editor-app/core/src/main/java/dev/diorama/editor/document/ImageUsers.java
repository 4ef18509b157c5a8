package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Which nodes show which image, through a material, a look or an emitter. It takes a pass over all.
 */
public final class ImageUsers {
  private ImageUsers() {}

  /** By image id, how many instances show it, in all scenes. */
  public static int[] count(Document document) {
    int[] counts = new int[document.model().size(Kind.IMAGE)];
    IntFunction<Ids> images = images(document);
    IntStream.range(0, document.nodes().size())
        .filter(document::isLive)
        .forEach(node -> images.apply(node).forEach(image -> counts[image]++));
    return counts;
  }

  /** The instances of the shown scene that show any of these images. */
  public static Selection of(Document document, Ids wanted) {
    return SelectSimilar.sharing(document, images(document), SelectSimilar.ids(wanted.stream()));
  }

  static IntFunction<Ids> images(Document document) {
    IntFunction<Ids> worn =
        SelectSimilar.byAppearance(document, (mesh, look) -> find(document.model(), mesh, look));
    return node -> {
      JsonObject rest = document.nodes().rest(node);
      return rest.isEmpty()
          ? worn.apply(node)
          : Ids.of(
              IntStream.concat(
                      worn.apply(node).stream(),
                      References.to(Kind.IMAGE, Kind.NODE, rest).stream())
                  .distinct());
    };
  }

  private static Ids find(Model model, int mesh, Look look) {
    int own = model.size(Kind.TEXTURE);
    IntStream.Builder found = IntStream.builder();
    var primitives = model.mesh(mesh);
    for (int index = 0; index < primitives.size(); index++) {
      SlotLook slot = look.slot(index).in(model);
      HeightBlend blend = slot.blend(model, slot.base(primitives.get(index)));
      if (blend != null) {
        blend.images().forEach(found);
      }
      References.forEach(
          Kind.MATERIAL,
          slot.material(model, slot.base(primitives.get(index)), own),
          (kind, texture) -> {
            if (kind != Kind.TEXTURE) {
              return;
            }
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
