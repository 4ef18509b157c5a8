package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.editor.document.Source;
import org.jspecify.annotations.Nullable;

/**
 * An image that has been read and waits to enter the library.
 *
 * @param source null for one made by code
 */
public record ImageFile(String name, Blob bytes, @Nullable Source source) {}
