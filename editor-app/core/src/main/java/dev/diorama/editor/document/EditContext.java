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
  private final Map<Class<?>, Object> caches;

  public EditContext() {
    this(Keys.random(), new HashMap<>());
  }

  private EditContext(Keys keys, Map<Class<?>, Object> caches) {
    this.keys = keys;
    this.caches = caches;
  }

  /** With the same caches. */
  public EditContext with(Keys others) {
    return new EditContext(others, caches);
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
    return cache(KeyIndex.class, KeyIndex::new).find(document, type, key);
  }
}
