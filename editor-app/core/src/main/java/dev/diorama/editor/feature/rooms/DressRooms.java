package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    "Gives a set of rooms another kit: each role gets the model beside this one in the library whose name suits it.")
public record DressRooms(
    @Doc(required = true) @Ref int node,
    @Doc(value = "Any model of the kit, best its wall.", required = true) @Ref(model = true)
        int model)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    RoomsRecipe.COMPONENT.set(
        draft,
        node,
        dressed(RoomsRecipe.of(draft.before(), node), draft.before().library(), model));
  }

  /** A role that the kit has nothing for keeps what it had, unless it can do without. */
  static RoomsRecipe dressed(RoomsRecipe recipe, Library library, int model) {
    LibraryModel chosen = library.require(model);
    if (KitRole.WALL.guess(library, chosen).isEmpty()
        && KitRole.FLOOR.guess(library, chosen).isEmpty()) {
      throw new Refusal(
          "No model beside %s is called a wall or a floor. Drop models on the roles one by one."
              .formatted(chosen.name()));
    }
    RoomsRecipe dressed = recipe;
    for (KitRole role : KitRole.values()) {
      List<KitPiece> found =
          role
              .guess(library, chosen)
              .filter(
                  _ -> role != KitRole.PILLAR || KitRole.CORNER.guess(library, chosen).isEmpty())
              .map(each -> new KitPiece(each.root()))
              .stream()
              .toList();
      dressed =
          dressed.with(
              role, found.isEmpty() && role.blockout != null ? recipe.pieces(role) : found);
    }
    return dressed;
  }
}
