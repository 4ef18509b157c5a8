package dev.diorama.editor.project;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/**
 * Finds the handler for each member of many like objects. It predicts that a name is followed by
 * the one that followed it last time, which the parser can confirm without decoding or hashing it.
 * For one thread.
 */
final class MemberDispatch<T> {
  private static final class Member<T> {
    final SerializedString name;
    final @Nullable T handler;
    Member<T> predicted = this;

    Member(String name, @Nullable T handler) {
      this.name = new SerializedString(name);
      this.handler = handler;
    }
  }

  private final Function<String, T> handlers;
  private final Map<String, Member<T>> byName = new HashMap<>();
  private final Member<T> endOfObject = new Member<>("", null);
  private Member<T> last = endOfObject;

  /** {@code handlers} is asked once for each name. */
  MemberDispatch(Function<String, T> handlers) {
    this.handlers = handlers;
  }

  /** Moves to the next member's value and returns its handler, or null at the end of the object. */
  @Nullable T next(JsonParser in) {
    if (!in.nextName(last.predicted.name) || last.predicted.handler == null) {
      last.predicted =
          in.hasToken(JsonToken.PROPERTY_NAME)
              ? byName.computeIfAbsent(
                  in.currentName(), name -> new Member<>(name, handlers.apply(name)))
              : endOfObject;
    }
    last = last.predicted;
    if (last.handler != null) {
      in.nextToken();
    }
    return last.handler;
  }
}
