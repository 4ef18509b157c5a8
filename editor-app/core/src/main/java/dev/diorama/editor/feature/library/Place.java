package dev.diorama.editor.feature.library;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc("Puts a library model in the shown scene, and selects it. Answers with its key as `node`.")
public record Place(
    @Doc(required = true) @Ref(model = true) int model,
    @Doc("If left out, a new one after the model's, like `barrel_0001`.") String name,
    @Doc(value = "Relative to the parent.", unit = "m", otherwise = "[0, 0, 0]") Vector3dc position,
    @Doc(unit = "°", otherwise = "[0, 0, 0]") Vector3dc rotation,
    @Doc(otherwise = "[1, 1, 1]") Vector3dc scale,
    @Doc("If left out, the scene itself.") @Ref int parent)
    implements Edit {
  public Place(int model, Vector3dc position) {
    this(model, position, new Quaterniond());
  }

  public Place(int model, Vector3dc position, Quaterniondc rotation) {
    this(
        model,
        "",
        Decimals.round(new Vector3d(position)),
        EulerAngles.of(rotation),
        new Vector3d(1),
        -1);
  }

  @Override
  public boolean onlyAdds() {
    return true;
  }

  @Override
  public void apply(Draft draft) {
    LibraryModel chosen = draft.before().library().require(model);
    int under = Targets.parent(draft.before(), parent);
    int root = draft.placer().place(model);
    draft.name(root, name, chosen.name());
    draft.nodes().setTranslation(root, position);
    draft.nodes().setRotation(root, EulerAngles.toRotation(rotation));
    draft.nodes().setScale(root, scale);
    draft.attach(root, under);
    draft.made(root);
  }
}
