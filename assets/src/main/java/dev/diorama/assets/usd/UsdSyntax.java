package dev.diorama.assets.usd;

import dev.diorama.assets.interchange.TextWriter;
import java.nio.charset.StandardCharsets;

/**
 * The syntax of a USD text layer. Prims get names that USD allows, and keep users' names as text.
 */
final class UsdSyntax {
  static final String ROOT = "/Root";
  static final String UNITS = "metersPerUnit = 1\nupAxis = \"Y\"";

  private UsdSyntax() {}

  /** The name in ASCII, since older readers take nothing else; {@code otherwise} if it is empty. */
  static String identifier(String name, String otherwise) {
    byte[] letters = name.getBytes(StandardCharsets.US_ASCII);
    for (int at = 0; at < letters.length; at++) {
      letters[at] = Character.isLetterOrDigit(letters[at]) ? letters[at] : (byte) '_';
    }
    String safe = new String(letters, StandardCharsets.US_ASCII);
    return safe.isEmpty() ? otherwise : Character.isDigit(safe.charAt(0)) ? "_" + safe : safe;
  }

  /**
   * Writes a prim up to its opening brace. {@code name} is what the user called it, if anything.
   */
  static void open(
      TextWriter out, String kind, String identifier, String name, String... metadata) {
    boolean renamed = !name.isEmpty() && !name.equals(identifier);
    out.text(kind).text(" \"").text(identifier).text("\"");
    if (renamed || metadata.length > 0) {
      out.line(" (");
      for (String line : metadata) {
        out.line(line);
      }
      out.text(renamed ? "displayName = " + quote(name) + "\n)" : ")");
    }
    out.line("\n{");
  }

  /** Writes an attribute of one number, or of a tuple. */
  static void value(TextWriter out, String declaration, double... numbers) {
    boolean tuple = numbers.length > 1;
    out.text(declaration)
        .text(tuple ? " = (" : " = ")
        .numbers(", ", numbers)
        .line(tuple ? ")" : "");
  }

  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < ' ' || c == 0x7f || "\"\\[]".indexOf(c) >= 0) {
        // Octal has a fixed length, where a hexadecimal escape could swallow the next letter.
        // three.js counts brackets even inside a string.
        quoted.append("\\%03o".formatted(c == 0 ? (int) ' ' : (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
