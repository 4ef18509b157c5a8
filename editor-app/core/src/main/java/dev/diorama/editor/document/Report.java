package dev.diorama.editor.document;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What an edit has to say besides the document that it makes. */
public final class Report {
  /** The member of an answer that has the notices. */
  public static final String WARNINGS = "warnings";

  private final List<String> notices = new ArrayList<>();
  private final Map<String, Supplier<Json>> answers = new LinkedHashMap<>();
  private long deadline = Long.MAX_VALUE;
  private boolean incomplete;

  Report() {}

  /** A sentence for the user, about something that they would not expect. */
  public void tell(String notice) {
    notices.add(notice);
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** A member of the answer that a script gets. */
  public void answer(String member, Json value) {
    answer(member, () -> value);
  }

  /** One that is worked out only if a script asks. */
  public void answer(String member, Supplier<Json> value) {
    answers.put(member, value);
  }

  /** The answer and the notices so far, which are then forgotten. */
  public JsonObject take() {
    JsonObject answer =
        JsonObject.of(
            List.copyOf(answers.keySet()), answers.values().stream().map(Supplier::get).toList());
    answer =
        notices.isEmpty()
            ? answer
            : answer.with(WARNINGS, Json.array(notices.stream().map(Json::of)));
    answers.clear();
    notices.clear();
    return answer;
  }

  void allow(Duration time) {
    deadline = System.nanoTime() + time.toNanos();
  }

  /**
   * Whether slow work should be left out, as in a drag's preview. Its commit then does all of it.
   * An edit's workers may ask too.
   */
  public synchronized boolean isOutOfTime() {
    incomplete |= deadline != Long.MAX_VALUE && System.nanoTime() - deadline > 0;
    return incomplete;
  }

  /** Whether to leave out work that no preview needs. Its commit then does it. */
  public boolean skipsInPreview() {
    incomplete |= deadline != Long.MAX_VALUE;
    return incomplete;
  }

  boolean isIncomplete() {
    return incomplete;
  }
}
