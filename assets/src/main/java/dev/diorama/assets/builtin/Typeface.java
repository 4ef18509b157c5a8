package dev.diorama.assets.builtin;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.lwjgl.stb.STBTTFontinfo;
import org.lwjgl.stb.STBTTVertex;
import org.lwjgl.stb.STBTruetype;

/**
 * The built-in font, DejaVu Sans Bold, read with stb_truetype. It comes with the program so that
 * text is the same on every machine. Lengths are in heights of a capital letter.
 */
public final class Typeface {
  /** A character's closed outlines, with Y up from the baseline, and how far it moves the pen. */
  public record Glyph(List<List<Vector2dc>> outlines, double advance, boolean isMissing) {}

  private static final int CURVE_STEPS = 3;
  private static final STBTTFontinfo FONT = load();
  private static final double UNIT = 1 / 1493.0;

  private Typeface() {}

  private static STBTTFontinfo load() {
    try (InputStream in =
        Objects.requireNonNull(Typeface.class.getResourceAsStream("DejaVuSans-Bold.ttf"))) {
      STBTTFontinfo font = STBTTFontinfo.create();
      STBTruetype.stbtt_InitFont(font, OffHeap.copy(Blob.of(in.readAllBytes()), Arena.global()));
      return font;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What to add to the advance between two characters. */
  public static double kerning(int left, int right) {
    return UNIT * STBTruetype.stbtt_GetCodepointKernAdvance(FONT, left, right);
  }

  public static Glyph glyph(int codePoint) {
    int index = STBTruetype.stbtt_FindGlyphIndex(FONT, codePoint);
    int[] advance = {0};
    STBTruetype.stbtt_GetGlyphHMetrics(FONT, index, advance, null);
    List<List<Vector2dc>> outlines = new ArrayList<>();
    STBTTVertex.Buffer shape = STBTruetype.stbtt_GetGlyphShape(FONT, index);
    if (shape != null) {
      for (STBTTVertex vertex : shape) {
        Vector2d to = new Vector2d(vertex.x(), vertex.y()).mul(UNIT);
        if (vertex.type() == STBTruetype.STBTT_vmove) {
          outlines.add(new ArrayList<>());
        } else if (vertex.type() == STBTruetype.STBTT_vcurve) {
          Vector2dc from = outlines.getLast().getLast();
          Vector2d control = new Vector2d(vertex.cx(), vertex.cy()).mul(UNIT);
          for (int step = 1; step < CURVE_STEPS; step++) {
            double t = step / (double) CURVE_STEPS;
            outlines
                .getLast()
                .add(
                    from.lerp(control, t, new Vector2d())
                        .lerp(control.lerp(to, t, new Vector2d()), t));
          }
        }
        outlines.getLast().add(to);
      }
      STBTruetype.stbtt_FreeShape(FONT, shape);
    }
    return new Glyph(outlines, UNIT * advance[0], index == 0);
  }
}
