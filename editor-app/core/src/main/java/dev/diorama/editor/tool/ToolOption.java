package dev.diorama.editor.tool;

import java.util.List;

/** Something in a tool's options bar. */
public sealed interface ToolOption {
  String name();

  /** One that has a value. */
  sealed interface Setting<T> extends ToolOption {
    OptionValue<T> value();
  }

  /** On or off. */
  record Switch(String name, OptionValue<Boolean> value) implements Setting<Boolean> {}

  /** A number within limits. */
  record Amount(String name, OptionValue<Double> value, double least, double most)
      implements Setting<Double> {
    public static Amount positive(String name, OptionValue<Double> value) {
      return new Amount(name, value, 1e-6, 1e6);
    }

    public static Amount signed(String name, OptionValue<Double> value) {
      return new Amount(name, value, -1e6, 1e6);
    }

    public void set(double wanted) {
      value.set(Math.clamp(wanted, least, most));
    }
  }

  /** One of an enum's constants. */
  record Choice<E extends Enum<E>>(String name, OptionValue<E> value) implements Setting<E> {
    public List<E> all() {
      return List.of(value.get().getDeclaringClass().getEnumConstants());
    }

    public void choose(String constant) {
      all().stream().filter(each -> each.name().equals(constant)).forEach(value::set);
    }

    public void next() {
      value.set(all().get((all().indexOf(value.get()) + 1) % all().size()));
    }
  }

  /** A button. */
  record PushButton(String name, Runnable command) implements ToolOption {}
}
