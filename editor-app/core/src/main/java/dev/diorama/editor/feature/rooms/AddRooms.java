package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.value.Doc;
import java.util.List;
import org.joml.Vector3dc;

@Doc(
    label = "Rooms",
    value =
        "Adds a group of rooms: a floor in each cell, and walls on the outer edges. Answers with its key as `node`. Its settings are the `rooms.` fields.")
public record AddRooms(
    String name,
    @Doc("If left out, one from the wall's kit, or a built-in one.") List<KitPiece> floor,
    @Doc("If left out, one from the floor's kit, or a built-in one.") List<KitPiece> wall,
    @Doc("A corner piece or a pillar, if any.") List<KitPiece> corner,
    @Doc("[0, 0] has its middle at the group's origin.") List<Site> cells,
    @Doc(unit = "m", otherwise = "[0, 0, 0]") Vector3dc position)
    implements Edit {
  @Override
  public String label() {
    return "Add rooms";
  }

  @Override
  public void apply(Draft draft) {
    RoomsRecipe recipe =
        RoomsRecipe.blank()
            .with(KitRole.FLOOR, floor)
            .with(KitRole.WALL, wall)
            .with(KitRole.CORNER, corner)
            .withDefaultPiece(KitRole.FLOOR, draft)
            .withDefaultPiece(KitRole.WALL, draft);
    int node = draft.addNode(name, "rooms", position);
    draft
        .nodes()
        .setRest(node, ExtrasValue.COLLISION.set(JsonObject.EMPTY, Collision.Fit.MESH.json()));
    RoomsRecipe.COMPONENT.set(
        draft, node, recipe.withPlan(PaintRooms.painted(FloorPlan.EMPTY, cells, false)));
  }
}
