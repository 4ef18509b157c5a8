package dev.diorama.editor.feature.decal;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import org.joml.Vector3dc;

@Doc(
    label = "Decal",
    value =
        "Projects a library texture on the surfaces about a point. Answers with its key as `node`. Its settings are the `decal.` fields.")
public record AddDecal(
    String name,
    @Doc(required = true) @Ref(Kind.IMAGE) int texture,
    @Doc(unit = "m", otherwise = "[0, 0, 0]") Vector3dc position,
    @Doc(value = "The way that it faces.", otherwise = "[0, 1, 0]") Vector3dc normal,
    @Doc(value = "About the normal.", unit = "°", otherwise = "0") double turn,
    @Doc(
            value = "Its height follows from the picture's proportions.",
            unit = "m",
            min = 0.001,
            max = 10_000,
            otherwise = "1")
        double width)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Image image =
        draft.before().model().image(Targets.require(draft.before(), EntityType.IMAGE, texture));
    double height =
        Math.clamp(
            image
                .size()
                .map(size -> Decimals.rounded(width * size.height() / size.width()))
                .orElse(width),
            0.001,
            10_000);
    Decal.COMPONENT.set(
        draft,
        SurfaceAlignment.addNode(draft, name, "decal", position, normal, turn),
        new Decal(
            texture,
            Rgba.WHITE,
            width,
            height,
            Math.max(Math.max(width, height) / 4, 0.001),
            Ids.EMPTY));
  }
}
