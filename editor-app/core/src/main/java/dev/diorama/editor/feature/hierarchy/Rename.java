package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Doc("Renames nodes by a pattern, counting in the tree's order.")
public record Rename(
    Targets nodes,
    @Doc(
            value =
                "Text in which `*` stands for the node's name, and a run of `#` for its number with at least that many digits.",
            otherwise = "\"*\"")
        String pattern,
    @Doc(otherwise = "1") int firstNumber,
    @Doc("Text in the node's name that is first replaced.") String find,
    String replacement)
    implements Edit {
  private static final Pattern TOKEN = Pattern.compile("\\*|#+");

  /** What becomes of the name of the node that is {@code index}th, from zero. */
  public String result(String name, int index) {
    String own = find.isEmpty() ? name : name.replace(find, replacement);
    String number = Long.toString((long) firstNumber + index);
    return TOKEN
        .matcher(pattern)
        .replaceAll(token ->
            token.group().equals("*")
                ? Matcher.quoteReplacement(own)
                : "0".repeat(Math.max(0, token.group().length() - number.length())) + number);
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Selection selection = nodes.selectionIn(draft);
    int[] count = {0};
    document
        .nodes()
        .descend(
            document.roots(),
            node -> {
              if (selection.contains(node)) {
                String name = result(document.nodes().name(node), count[0]++);
                if (!name.equals(document.nodes().name(node))) {
                  draft.rename(node, name);
                }
              }
              return count[0] < selection.size();
            });
  }
}
