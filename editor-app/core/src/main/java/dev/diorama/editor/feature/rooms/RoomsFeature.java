package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.spatial.Slice;
import dev.diorama.editor.value.ListType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The fields and commands of rooms. */
public final class RoomsFeature {
  public static final Feature FEATURE =
      new Feature(
          "Rooms",
          List.of(RoomsRecipe.COMPONENT, Slice.COMPONENT),
          RoomsFeature::fields,
          List.of(),
          List.of(
              AddRooms.class,
              PaintRooms.class,
              MarkEdges.class,
              MoveWall.class,
              AddStairs.class,
              DressRooms.class,
              Slice.class));

  private RoomsFeature() {}

  private static List<Field<?>> fields() {
    FieldAccess<RoomsRecipe> recipe = FieldAccess.of(RoomsRecipe.COMPONENT);
    Field<List<Site>> cells =
        new Field<>(
            "rooms.cells",
            "Cells",
            "The painted cells of all storeys.",
            EntityType.NODE,
            new ListType<>(Site.type()),
            recipe.part(RoomsFeature::cells, RoomsFeature::withCells));
    return Stream.concat(
            Stream.of(cells),
            Field.ofRecord("rooms.", EntityType.NODE, RoomsRecipe.class, recipe).stream())
        .toList();
  }

  private static List<Site> cells(RoomsRecipe recipe) {
    return recipe.plan().sites().filter(Site::isCell).toList();
  }

  private static RoomsRecipe withCells(RoomsRecipe recipe, List<Site> cells) {
    Set<Site> wanted = new HashSet<>(cells);
    FloorPlan fewer =
        PaintRooms.painted(
            recipe.plan(),
            cells(recipe).stream().filter(cell -> !wanted.contains(cell)).toList(),
            true);
    return recipe.withPlan(PaintRooms.painted(fewer, cells, false));
  }
}
