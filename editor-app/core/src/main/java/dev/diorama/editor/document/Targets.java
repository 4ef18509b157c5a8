package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.value.ReferenceListType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a command acts on. In JSON they are a list, or the word "selection".
 *
 * @param rows null for whatever is selected when the command is applied
 */
public record Targets(@Nullable Ids rows) {
  public static final Targets SELECTION = new Targets(null);

  public static final String WORD = "selection";
  private static final ReferenceListType NODES = new ReferenceListType(ReferenceType.NODE);

  public static Targets of(int... rows) {
    return new Targets(Ids.of(rows));
  }

  /** The active node comes last. */
  public static Targets of(Selection selection) {
    int active = selection.active();
    return new Targets(
        selection.isEmpty()
            ? Ids.EMPTY
            : Ids.of(selection.stream().filter(node -> node != active)).plus(active));
  }

  /**
   * The last selection that was made into targets, which then need not be checked or turned back,
   * row by row.
   */
  private static final class Latest {
    Selection selection = Selection.EMPTY;
    Targets targets = Targets.of();
    IntColumn flags = IntColumn.ZEROS;
  }

  /** A state's selection. Commands on the same selection share its list. */
  public static Targets of(State state, EditContext context) {
    Latest latest = context.cache(Latest.class, Latest::new);
    if (!latest.selection.equals(state.selection())) {
      latest.selection = state.selection();
      latest.targets = of(latest.selection);
    }
    latest.flags = state.document().flags();
    return latest.targets;
  }

  /**
   * Whether these are the draft's selection, and no node has been deleted since they were taken
   * from it.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean isSelectionOf(Draft draft) {
    Latest latest = draft.context().cache(Latest.class, Latest::new);
    return latest.targets == this
        && latest.flags.equals(draft.before().flags())
        && latest.selection.equals(draft.selection());
  }

  public static ValueType<Targets> type() {
    return new SimpleType<>(
        "a list of nodes, or \"selection\"",
        (targets, naming) ->
            targets.rows == null ? Json.of(WORD) : NODES.write(targets.rows, naming),
        (json, naming) ->
            Json.of(WORD).equals(json.value()) ? SELECTION : new Targets(NODES.read(json, naming)),
        null);
  }

  /** It refuses one that is not there. */
  public Ids in(Draft draft) {
    return in(draft, EntityType.NODE);
  }

  /** The same for rows of any type. */
  public Ids in(Draft draft, EntityType type) {
    if (rows == null) {
      return Ids.of(draft.selection().stream());
    }
    if (!isSelectionOf(draft)) {
      rows.forEach(row -> require(draft.before(), type, row));
    }
    return rows;
  }

  public Selection selectionIn(Draft draft) {
    return rows == null || isSelectionOf(draft)
        ? draft.selection()
        : rows.isEmpty()
            ? Selection.EMPTY
            : Selection.of(in(draft)).with(rows.get(rows.size() - 1));
  }

  /** Those that have no ancestor among them: what a move or a copy acts on. */
  public Ids topsIn(Draft draft) {
    return rows != null && rows.size() == 1
        ? in(draft)
        : selectionIn(draft).tops(draft.before().nodes());
  }

  public static int require(Document document, EntityType type, int row) {
    if (!document.has(type, row)) {
      throw new Refusal("That %s is no longer there.".formatted(type.name()));
    }
    return row;
  }

  /** A node of the scenes that is to get children, or -1 for the scene itself. */
  public static int parent(Document document, int node) {
    return node < 0 ? -1 : require(document, EntityType.NODE, node);
  }
}
