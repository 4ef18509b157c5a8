package dev.diorama.assets.interchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Streams lines of text and numbers as UTF-8. A failure to write is an UncheckedIOException. */
public final class TextWriter {
  private static final int FLUSH_AT = 1 << 16;
  private static final double SMALL = 0.1;

  private final OutputStream out;
  private final StringBuilder pending = new StringBuilder();

  private TextWriter(OutputStream out) {
    this.out = out;
  }

  public static void write(OutputStream out, Consumer<TextWriter> content) throws IOException {
    try {
      TextWriter text = new TextWriter(out);
      content.accept(text);
      text.flush();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  public TextWriter text(String text) {
    pending.append(text);
    if (pending.length() >= FLUSH_AT) {
      flush();
    }
    return this;
  }

  public TextWriter line(String text) {
    return text(text).text("\n");
  }

  public TextWriter integer(long number) {
    pending.append(number);
    return this;
  }

  /** With a float's precision. What overflowed on the way down a hierarchy is written as zero. */
  public TextWriter number(double number) {
    float narrow = Double.isNaN(number) || Math.abs(number) > Float.MAX_VALUE ? 0 : (float) number;
    if (narrow == (int) narrow) {
      pending.append((int) narrow);
    } else {
      pending.append(narrow);
    }
    return this;
  }

  /** A coordinate in the world: to a micrometre however large it is, and finer if it is small. */
  public TextWriter coordinate(double number) {
    return Math.abs(number) < SMALL ? number(number) : sixPlaces(number);
  }

  /** Rounded to six decimal places, which is also much quicker than a float's shortest form. */
  public TextWriter sixPlaces(double number) {
    double size = Math.abs(number);
    if (!(size < Long.MAX_VALUE / 1e6)) {
      return exact(number);
    }
    long millionths = Math.round(size * 1e6);
    pending.append(number < 0 && millionths > 0 ? "-" : "").append(millionths / 1_000_000);
    int fraction = (int) (millionths % 1_000_000);
    if (fraction > 0) {
      // The added million keeps the fraction's leading zeros, and its digit becomes the point.
      int point = pending.length();
      int digits = 1_000_000 + fraction;
      while (digits % 10 == 0) {
        digits /= 10;
      }
      pending.append(digits).setCharAt(point, '.');
    }
    return this;
  }

  /** With a double's precision. */
  public TextWriter exact(double number) {
    double finite = Math.abs(number) <= Float.MAX_VALUE ? number : 0;
    if (finite == (int) finite) {
      return integer((int) finite);
    }
    pending.append(finite);
    return this;
  }

  public TextWriter numbers(String separator, double... numbers) {
    for (int i = 0; i < numbers.length; i++) {
      text(i == 0 ? "" : separator).number(numbers[i]);
    }
    return this;
  }

  private void flush() {
    try {
      out.write(pending.toString().getBytes(UTF_8));
      pending.setLength(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
