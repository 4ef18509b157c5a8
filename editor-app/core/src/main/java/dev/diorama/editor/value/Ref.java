package dev.diorama.editor.value;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an {@code int} or {@link Ids} component as rows of this kind. -1 stands for none. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Ref {
  Kind value() default Kind.NODE;

  /** Whether the node is the root of a library model. */
  boolean model() default false;
}
