package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import java.util.List;
import java.util.Map;

/**
 * Adds a material to the library, importing those of its maps that are not there yet.
 *
 * @param metal whether its metallic-roughness map says where it is metal; else it is so nowhere
 */
public record AddMaterial(String name, Map<Channel, ImageFile> maps, boolean metal)
    implements Edit {
  @Override
  public String label() {
    return "Add material";
  }

  @Override
  public void apply(Draft draft) {
    JsonObject material =
        MaterialChange.metallic(metal ? 1 : 0)
            .apply(JsonObject.EMPTY.with("name", name), draft.model());
    for (Channel channel : Channel.CORE) {
      ImageFile file = maps.get(channel);
      if (file != null) {
        int image = Import.addImages(draft, List.of(file)).getFirst();
        draft.settle();
        material = MaterialChange.map(channel, image).apply(material, draft.model());
      }
    }
    draft.keepMaterial(draft.model().add(Kind.MATERIAL, material));
  }
}
