package dev.diorama.editor.feature.decal;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import org.joml.Vector3dc;

@Doc(
    label = "Text",
    value =
        "Adds text as geometry: a caption, or a sign on a post. Answers with its key as `node`. Its settings are the `text.` fields.")
public record AddText(
    String name,
    @Doc(required = true) String text,
    @Doc(value = "The middle of its foot.", unit = "m", otherwise = "[0, 0, 0]") Vector3dc position,
    @Doc(value = "The way that it faces.", otherwise = "[0, 0, 1]") Vector3dc normal,
    @Doc(value = "About the normal.", unit = "°", otherwise = "0") double turn,
    @Doc(
            value = "The height of a capital letter.",
            unit = "m",
            min = 0.001,
            max = 100,
            otherwise = "0.3")
        double size,
    @Doc("Whether it is on a board and a post.") boolean sign)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Lettering.COMPONENT.set(
        draft,
        SurfaceAlignment.addNode(draft, name, sign ? "sign" : "text", position, normal, turn),
        new Lettering(
            text,
            size,
            sign ? 0 : Decimals.rounded(size / 10),
            0,
            Lettering.Justify.CENTRE,
            Rgba.WHITE,
            sign,
            RecordType.of(Lettering.class).defaults().boardColour(),
            sign ? Decimals.rounded(5 * size) : 0));
  }
}
