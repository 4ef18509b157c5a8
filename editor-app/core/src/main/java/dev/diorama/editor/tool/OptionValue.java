package dev.diorama.editor.tool;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** A setting that a tool reads and the window shows. */
public interface OptionValue<T> {
  T get();

  void set(T value);

  /** One that holds its value itself. Only these are saved from one run to the next. */
  final class Standalone<T> implements OptionValue<T> {
    private T value;

    private Standalone(T initial) {
      value = initial;
    }

    @Override
    public T get() {
      return value;
    }

    @Override
    public void set(T next) {
      value = next;
    }
  }

  static <T> OptionValue<T> of(T initial) {
    return new Standalone<>(initial);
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
