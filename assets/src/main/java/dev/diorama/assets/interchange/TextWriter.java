package dev.diorama.assets.interchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Streams lines of text and numbers as UTF-8. A failure to write is an UncheckedIOException. */
public final class TextWriter {
  private static final int FLUSH_AT = 1 << 16;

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
