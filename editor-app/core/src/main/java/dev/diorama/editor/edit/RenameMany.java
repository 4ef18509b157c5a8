package dev.diorama.editor.edit;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Renames the selected nodes by a pattern, counting in the tree's order.
 *
 * @param pattern text in which {@code *} stands for the node's name, and a run of {@code #} for its
 *     number with at least that many digits
 * @param find if not empty, this text in the node's name is first replaced
 */
public record RenameMany(String pattern, int firstNumber, String find, String replacement)
    implements Edit.OnSelection {
  private static final Pattern TOKEN = Pattern.compile("\\*|#+");

  @Override
  public String label() {
    return "Rename";
  }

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
    Nodes nodes = document.nodes();
    Selection selection = draft.selection();
    int[] count = {0};
    nodes.descend(
        document.roots(),
        node -> {
          if (selection.contains(node)) {
            new Rename(node, result(nodes.name(node), count[0]++)).apply(draft);
          }
          return count[0] < selection.size();
        });
  }
}
