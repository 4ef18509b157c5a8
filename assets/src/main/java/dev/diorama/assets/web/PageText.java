package dev.diorama.assets.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The HTML of an exported page. An export fills in the template, unless the page that it replaces
 * has been edited: then it changes only the names of the files that the page loads. The page's
 * generator tag holds a hash of the rest of its text, which tells the two apart.
 *
 * @param imports by what it is imported as, the file name of each of three.js's scripts
 */
record PageText(
    String title,
    Map<String, String> imports,
    String licences,
    String model,
    long bytes,
    boolean ktx2) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** What follows the stem of a side file's name, up to its suffix. */
  private static final String HASH = "-[0-9a-f]{12}(?:\\.\\d+)?";

  private static final Pattern SIDE_FILE =
      Pattern.compile("(?<![\\w-])([\\w-]+)" + HASH + "(\\.\\w+)");
  private static final Pattern MODEL = Pattern.compile("scene" + HASH + "\\.glb");
  private static final Pattern DECLARED_MODEL =
      Pattern.compile("\\burl\\s*:\\s*['\"`][^'\"`]*?(" + MODEL + ")");
  private static final Pattern BYTES =
      Pattern.compile("(\\bbytes\\s*:\\s*)\\d+(?=\\s*,\\s*ktx2\\b)");
  private static final Pattern KTX2 = Pattern.compile("(\\bktx2\\s*:\\s*)(?:true|false)\\b");
  private static final Pattern IMPORT_MAP =
      Pattern.compile("(?s)importmap.*?\"imports\"\\s*:\\s*\\{(?=\\s*\")");
  private static final Pattern GENERATOR = Pattern.compile("content=\"Diorama(?: ([0-9a-f]+))?\"");

  /** The hash of a page of Diorama 0.2.0, whose generator tag has none. */
  private static final String UNSTAMPED = "6adc068d7b76";

  /** The page to write over these bytes, which are none if there is no page yet. */
  Blob over(Blob existing) {
    // Latin-1 gives every byte back, in whatever encoding the user has saved the page.
    String old = new String(existing.toArray(), ISO_8859_1);
    Matcher generator = GENERATOR.matcher(old);
    // Diorama 0.2.0 left the title out of its hash.
    boolean untouched =
        generator.find()
            && List.of(hash(old), hash(old.replace("<title>" + escapedTitle() + "</title>", "")))
                .contains(Objects.requireNonNullElse(generator.group(1), UNSTAMPED));
    return Blob.of((old.isBlank() || untouched ? fresh() : updated(old)).getBytes(ISO_8859_1));
  }

  /** The side files that a page names. */
  static Stream<String> sideFiles(Blob page) {
    return SIDE_FILE
        .matcher(new String(page.toArray(), ISO_8859_1))
        .results()
        .map(MatchResult::group);
  }

  /** In one pass, so that a title cannot hold a placeholder. */
  private String fresh() {
    Map<String, String> values =
        Map.of(
            "title", escapedTitle(),
            "licences", licences,
            "model", model,
            "imports", importMap(),
            "bytes", Long.toString(bytes),
            "ktx2", Boolean.toString(ktx2));
    String page =
        PLACEHOLDER
            .matcher(new String(WebPage.resource("page.html").toArray(), ISO_8859_1))
            .replaceAll(found ->
                Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)))));
    return GENERATOR.matcher(page).replaceFirst("content=\"Diorama " + hash(page) + "\"");
  }

  private String updated(String old) {
    // The user may have added a model from another export.
    String oldModel =
        DECLARED_MODEL
            .matcher(old)
            .results()
            .map(found -> found.group(1))
            .findFirst()
            .or(() -> MODEL.matcher(old).results().map(MatchResult::group).findFirst())
            .orElseThrow(() ->
                new Refusal(
                    "it is not a page that Diorama exported, or no longer names its scene-*.glb file,"
                        + " so it is left as it is. Export under another name, or remove it first."));
    Map<String, String> files =
        Stream.concat(imports.values().stream(), Stream.of(licences))
            .collect(Collectors.toMap(PageText::withoutHash, name -> name));
    String page =
        SIDE_FILE
            .matcher(old.replace(oldModel, model))
            .replaceAll(found -> files.getOrDefault(withoutHash(found.group()), found.group()));
    page = KTX2.matcher(BYTES.matcher(page).replaceFirst("$1" + bytes)).replaceFirst("$1" + ktx2);
    String missing =
        imports.keySet().stream()
            .filter(specifier -> !old.contains('"' + specifier + "\":"))
            .map(specifier -> importEntry(specifier) + ",\n  ")
            .collect(Collectors.joining());
    return IMPORT_MAP.matcher(page).replaceFirst("$0" + Matcher.quoteReplacement(missing));
  }

  /** Of a page without the names and sizes of what it loads. */
  private String hash(String page) {
    String ours = WebPage.specifiers().map(Pattern::quote).collect(Collectors.joining("|"));
    String rest = page.replaceAll("\"(?:" + ours + ")\":\"\\./" + SIDE_FILE + "\"(?:,\n  )?", "");
    for (Pattern filled : List.of(GENERATOR, BYTES, KTX2)) {
      rest = filled.matcher(rest).replaceFirst("");
    }
    return Blob.of(withoutHash(rest)).hash().substring(0, UNSTAMPED.length());
  }

  private static String withoutHash(String text) {
    return SIDE_FILE.matcher(text).replaceAll("$1$2");
  }

  private String importMap() {
    return imports.keySet().stream()
        .map(this::importEntry)
        .collect(Collectors.joining(",\n  ", "{", "}"));
  }

  private String importEntry(String specifier) {
    return "\"%s\":\"./%s\"".formatted(specifier, imports.get(specifier));
  }

  private String escapedTitle() {
    return new String(
        title.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").getBytes(UTF_8),
        ISO_8859_1);
  }
}
