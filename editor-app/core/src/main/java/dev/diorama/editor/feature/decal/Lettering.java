package dev.diorama.editor.feature.decal;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.Typeface;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.value.Doc;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;

/**
 * The recipe of a text: solid letters that face +Z, standing on their node's origin and centred on
 * it.
 */
public record Lettering(
    @Doc(value = "What it says.", label = "Text") String content,
    @Doc(
            value = "The height of a capital letter.",
            unit = "m",
            min = 0.001,
            max = 10_000,
            step = 0.005,
            otherwise = "0.3")
        double size,
    @Doc(
            value = "How far the letters stand out. With 0 they are flat.",
            unit = "m",
            min = 0,
            max = 1000,
            step = 0.001,
            otherwise = "0")
        double depth,
    @Doc(
            value =
                "Lines are broken between words to keep within this width. With 0, only where the text has a line break.",
            unit = "m",
            min = 0,
            step = 0.02,
            otherwise = "0")
        double wrap,
    @Doc(value = "How its lines are aligned.", otherwise = "\"centre\"") Justify align,
    @Doc("That of the letters.") Rgba colour,
    @Doc("Whether there is a board behind it, as for a sign.") boolean board,
    @Doc(value = "That of the board and its post.", otherwise = "\"#5a3d26\"") Rgba boardColour,
    @Doc(
            value = "The height of a post under the board.",
            unit = "m",
            min = 0,
            max = 1000,
            otherwise = "0")
        double post)
    implements Recipe {
  public static final RecipeComponent<Lettering> COMPONENT =
      new RecipeComponent<>("text", Lettering.class);

  private static final int LONGEST = 2000;

  /** Where a line lies within the longest. */
  public enum Justify {
    LEFT,
    CENTRE,
    RIGHT
  }

  public Lettering {
    if (content.length() > LONGEST) {
      throw new Refusal("A text may have up to 2,000 characters.");
    }
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    long inputs = InputHash.START.with(this, COMPONENT.type(), draft.before()).value();
    return Optional.of(List.of(new Plan(0, inputs, () -> letters(draft, root))));
  }

  private List<Instance> letters(Draft draft, int root) {
    if (content
        .codePoints()
        .anyMatch(each -> !Character.isISOControl(each) && Typeface.glyph(each).isMissing())) {
      draft
          .report()
          .tell(
              "The font lacks some characters of %s, which show as boxes."
                  .formatted(NodeNames.of(draft.before(), root)));
    }
    return new GeneratedMeshes(draft, GeneratedMeshes.dielectric("lettering", 0.7))
        .instance(0, "letters", new Vector3d(), new TextMesher(this).slots());
  }

  @Override
  public boolean isOnePiece() {
    return true;
  }
}
