package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.editor.document.Source;
import org.jspecify.annotations.Nullable;

/**
 * An image that has been read and waits to enter the library.
 *
 * @param bytes the right way up
 * @param asStored without the Exif orientation applied, which is what a model's UVs refer to
 * @param source null for one made by code
 */
public record ImageFile(String name, Blob bytes, Blob asStored, @Nullable Source source) {
  public ImageFile(String name, Blob bytes, @Nullable Source source) {
    this(name, bytes, bytes, source);
  }
}
