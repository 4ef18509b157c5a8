package dev.diorama.editor.document;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What edits draw on besides the document: new keys, and caches of what is derived from documents.
 * One thread owns it.
 */
public final class EditContext {
  private final Keys keys;
  private final KeyIndex index;
  private final Map<Class<?>, Object> caches;

  public EditContext() {
    this(Keys.random(), new KeyIndex(), new HashMap<>());
  }

  private EditContext(Keys keys, KeyIndex index, Map<Class<?>, Object> caches) {
    this.keys = keys;
    this.index = index;
    this.caches = caches;
  }

  /** With the same caches. */
  public EditContext with(Keys others) {
    return new EditContext(others, index, caches);
  }

  public Keys keys() {
    return keys;
  }

  /** The one cache of this class. */
  public <T> T cache(Class<T> type, Supplier<T> make) {
    return type.cast(caches.computeIfAbsent(type, _ -> make.get()));
  }

  /** See {@link KeyIndex#find}. */
  public int find(Document document, EntityType type, long key) {
    return index.find(document, type, key);
  }
}
