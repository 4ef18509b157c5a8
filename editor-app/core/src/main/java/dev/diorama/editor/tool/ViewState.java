package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import org.jspecify.annotations.Nullable;

/**
 * What a picture shows. It may be older than the editor's state, and the overlay goes by it so that
 * it never drifts apart from the picture.
 *
 * @param hover where the pointer is, if it is over the picture
 */
public record ViewState(
    World world, Selection selection, Projection view, @Nullable Pointer hover) {}
