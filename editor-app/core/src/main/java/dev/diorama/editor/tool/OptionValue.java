package dev.diorama.editor.tool;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** A setting that a tool reads and the window shows. */
public interface OptionValue<T> {
  T get();

  void set(T value);

  /** One that is kept nowhere else, and so is among the {@link KeptOptions}. */
  final class Held<T> implements OptionValue<T> {
    private T held;

    private Held(T initial) {
      held = initial;
    }

    @Override
    public T get() {
      return held;
    }

    @Override
    public void set(T value) {
      held = value;
    }
  }

  static <T> OptionValue<T> of(T initial) {
    return new Held<>(initial);
  }

  static <T> OptionValue<T> of(Supplier<T> read, Consumer<T> write) {
    return new OptionValue<>() {
      @Override
      public T get() {
        return read.get();
      }

      @Override
      public void set(T value) {
        write.accept(value);
      }
    };
  }
}
