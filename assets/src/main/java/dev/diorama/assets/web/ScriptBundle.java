package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Joins one of our JavaScript modules and the files that it imports into one file. They share a
 * scope then, so their top-level names differ, and an import is one line that renames nothing.
 */
final class ScriptBundle {
  private static final Pattern OWN_IMPORT = Pattern.compile("import .* from '\\./(.*)';");
  private static final Pattern OTHER_IMPORT =
      Pattern.compile("import (?:\\{ (.*) }|.*) from ('.*');");

  private final String folder;
  private final Set<String> files = new HashSet<>();
  private final Set<String> imports = new LinkedHashSet<>();
  private final StringBuilder body = new StringBuilder();

  private ScriptBundle(String folder) {
    this.folder = folder;
  }

  /** Only what the entry exports is exported. */
  static Blob of(String entry) {
    int name = entry.lastIndexOf('/') + 1;
    ScriptBundle bundle = new ScriptBundle(entry.substring(0, name));
    bundle.add(entry.substring(name), true);
    return Blob.of(String.join("\n", bundle.imports) + "\n" + bundle.body);
  }

  private void add(String file, boolean isEntry) {
    StringBuilder own = new StringBuilder("\n");
    for (String line : WebPage.resource(folder + file).text().lines().toList()) {
      Matcher sibling = OWN_IMPORT.matcher(line);
      Matcher other = OTHER_IMPORT.matcher(line);
      if (sibling.matches()) {
        if (files.add(sibling.group(1))) {
          add(sibling.group(1), false);
        }
      } else if (!other.matches()) {
        own.append(isEntry ? line : line.replaceFirst("^export ", "")).append('\n');
      } else if (other.group(1) == null) {
        imports.add(line);
      } else {
        Stream.of(other.group(1).split(", ", -1))
            .forEach(name -> imports.add("import { %s } from %s;".formatted(name, other.group(2))));
      }
    }
    body.append(own);
  }
}
