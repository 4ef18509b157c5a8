package dev.diorama.editor.value;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a record's component as a field or an argument: its words, its unit, its range and its
 * default. On a command's record it gives the command's words.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Doc {
  /** A sentence for the reference page and the tooltip. */
  String value() default "";

  /** The inspector's caption, if that is not the name. */
  String label() default "";

  String unit() default "";

  double min() default Double.NEGATIVE_INFINITY;

  double max() default Double.POSITIVE_INFINITY;

  /** How much a number changes for each pixel that it is dragged. */
  double step() default 0.01;

  /** The default, as JSON. Stored projects leave it out, so it must never change. */
  String otherwise() default "";

  /**
   * For a type that has an {@linkplain ValueType#empty empty} value, which would be the default.
   */
  boolean required() default false;
}
