package dev.diorama.editor.feature.recipe;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.ModelDefinition;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One thing that a recipe makes, in the space of its group.
 *
 * @param id the same under any settings that still have it
 * @param name empty for one that follows from the model and the id
 */
public record Instance(
    long id,
    Variant variant,
    String name,
    Vector3dc position,
    Quaterniondc rotation,
    Vector3dc scale) {
  private static final int LETTERS = 6;

  /** With its numbers rounded to a micrometre or so, which keeps them short in an export. */
  public static Instance rounded(
      long id,
      Variant variant,
      String name,
      Vector3dc position,
      Quaterniondc rotation,
      Vector3dc scale) {
    Quaterniond turn =
        new Quaterniond(
            round(rotation.x(), 1e7),
            round(rotation.y(), 1e7),
            round(rotation.z(), 1e7),
            round(rotation.w(), 1e7));
    return new Instance(
        id,
        variant,
        name,
        new Vector3d(round(position.x(), 1e6), round(position.y(), 1e6), round(position.z(), 1e6)),
        turn,
        scale);
  }

  private static double round(double number, double steps) {
    return Math.rint(number * steps) / steps + 0;
  }

  /** Such as {@code oak_kfxqba}. Letters keep it apart from the numbered names of placed models. */
  String nameIn(Document document) {
    if (!name.isEmpty()) {
      return name;
    }
    StringBuilder text = new StringBuilder(stem(document, variant.model()));
    long bits = Keys.scramble(id + 1) >>> 1;
    for (int letter = 0; letter < LETTERS; letter++, bits /= 26) {
      text.append((char) ('a' + bits % 26));
    }
    return text.toString();
  }

  /** Whether a name is one that {@link #nameIn} makes up for an instance of this model. */
  static boolean isMadeUp(String name, Document document, int model) {
    String stem = stem(document, model);
    return name.length() == stem.length() + LETTERS
        && name.startsWith(stem)
        && name.chars().skip(stem.length()).allMatch(letter -> letter >= 'a' && letter <= 'z');
  }

  private static String stem(Document document, int model) {
    ModelDefinition definition = Library.DEFINITION.get(document, model);
    return (definition == null ? "node" : definition.name()) + "_";
  }
}
