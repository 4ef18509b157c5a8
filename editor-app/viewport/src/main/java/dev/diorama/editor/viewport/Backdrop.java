package dev.diorama.editor.viewport;

import dev.diorama.render.api.View.Background;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What shows where nothing is drawn. */
public final class Backdrop {
  public static final Backdrop ENVIRONMENT = new Backdrop(new Background.Sky());
  public static final Backdrop TRANSPARENT = new Backdrop(new Background.Transparent());

  final Background background;

  private Backdrop(Background background) {
    this.background = background;
  }

  /** Exactly this 0xRRGGBB. */
  public static Backdrop colour(int srgb) {
    return new Backdrop(new Background.Colour(srgb));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Backdrop backdrop && background.equals(backdrop.background);
  }

  @Override
  public int hashCode() {
    return background.hashCode();
  }

  /** "environment", "transparent", or a colour such as 20a0ff. */
  public static Optional<Backdrop> parse(String text) {
    Matcher colour = Pattern.compile("#?(\\p{XDigit}{6})").matcher(text);
    return colour.matches()
        ? Optional.of(colour(Integer.parseInt(colour.group(1), 16)))
        : Optional.ofNullable(
            Map.of("environment", ENVIRONMENT, "transparent", TRANSPARENT)
                .get(text.toLowerCase(Locale.ROOT)));
  }
}
