package dev.diorama.editor.feature.material;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.Map;

@Doc("Adds a material to the library. Answers with its key as `material`.")
public record AddMaterial(
    @Doc(required = true) String name,
    @Doc(
            "Library textures whose names say which maps they are, such as `brick_albedo` and `brick_normal`. With none, the material is plain white.")
        @Ref(Kind.IMAGE)
        Ids textures)
    implements Task {
  @Override
  public String activity() {
    return "Making " + name;
  }

  @Override
  public Change prepare(Context context) {
    textures.forEach(id -> Targets.require(context.document(), EntityType.IMAGE, id));
    MapSet set = MapSet.of(context.document(), name, textures);
    Map<Channel, MapSet.MapImage> maps = set.maps(context.document());
    return new Adding(name, maps, set.hasMetal());
  }

  /** {@code metal} is whether its maps include metalness. If not, the material is not metallic. */
  private record Adding(String name, Map<Channel, MapSet.MapImage> maps, boolean metal)
      implements Change {
    @Override
    public String label() {
      return "Add material";
    }

    @Override
    public void apply(Draft draft) {
      JsonObject json =
          MaterialChange.metallic(metal ? 1 : 0)
              .apply(JsonObject.EMPTY.with("name", name), draft.model());
      for (Channel channel : Channel.CORE) {
        MapSet.MapImage map = maps.get(channel);
        if (map != null) {
          json = MaterialChange.map(channel, map.in(draft)).apply(json, draft.model());
        }
      }
      int material = draft.model().add(Kind.MATERIAL, json);
      Library.KEPT.set(draft, material, true);
      draft
          .report()
          .answer(
              "material", Json.of(Keys.text(draft.settle().key(EntityType.MATERIAL, material))));
    }
  }
}
