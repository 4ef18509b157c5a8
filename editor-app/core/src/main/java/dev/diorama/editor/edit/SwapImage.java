package dev.diorama.editor.edit;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Scatter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Shows one library texture wherever another was shown. Both stay in the library. */
public record SwapImage(int from, int to) implements Edit {
  @Override
  public String label() {
    return "Replace everywhere";
  }

  /** Recipes are changed along with their instances. */
  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Table textures = document.model().table(Kind.TEXTURE);
    textures
        .ids()
        .forEach(id ->
            draft
                .model()
                .set(Kind.TEXTURE, id, textures.get(id).renumbered(Kind.TEXTURE, this::swap)));
    document
        .nodes()
        .rests()
        .forEachRow(node ->
            draft
                .nodes()
                .setRest(
                    node, References.renumber(Kind.NODE, document.nodes().rest(node), this::swap)));
    Map<Look, Look> swapped = new HashMap<>();
    document
        .looks()
        .forEachRow(node -> {
          Look look = swapped.computeIfAbsent(document.look(node), this::swap);
          if (!look.equals(document.look(node))) {
            draft.setLook(node, look);
          }
        });
    var recipes = document.scatters().recipes();
    recipes.forEachRow(root -> {
      Scatter recipe = Objects.requireNonNull(recipes.get(root));
      Scatter changed = recipe.withImages(this::swap);
      draft.setRecipe(root, changed.equals(recipe) ? recipe : changed);
    });
  }

  private Look swap(Look look) {
    return new Look(look.slots().stream().map(slot -> slot.withImage(swap(slot.image()))).toList());
  }

  private int swap(Kind kind, int id) {
    return kind == Kind.IMAGE ? swap(id) : id;
  }

  private int swap(int image) {
    return image == from ? to : image;
  }
}
