package dev.diorama.editor.tool;

import java.util.List;

/** Something in a tool's options bar. */
public sealed interface Option {
  String name();

  /** One that has a value. */
  sealed interface Setting<T> extends Option {
    Value<T> value();
  }

  /** On or off. */
  record Switch(String name, Value<Boolean> value) implements Setting<Boolean> {}

  /** A number within limits. */
  record Amount(String name, Value<Float> value, float least, float most)
      implements Setting<Float> {
    static Amount positive(String name, Value<Float> value) {
      return new Amount(name, value, 1e-6f, 1e6f);
    }

    static Amount signed(String name, Value<Float> value) {
      return new Amount(name, value, -1e6f, 1e6f);
    }

    public void set(float wanted) {
      value.set(Math.clamp(wanted, least, most));
    }
  }

  /** One of an enum's constants. */
  record Choice<E extends Enum<E>>(String name, Value<E> value) implements Setting<E> {
    public List<E> all() {
      return List.of(value.get().getDeclaringClass().getEnumConstants());
    }

    void choose(String constant) {
      all().stream().filter(each -> each.name().equals(constant)).forEach(value::set);
    }

    public void next() {
      value.set(all().get((all().indexOf(value.get()) + 1) % all().size()));
    }
  }

  /** A button. */
  record Command(String name, Runnable command) implements Option {}
}
