package dev.diorama.editor.viewport;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;

/** All that a picture in the viewport depends on. */
public record FrameRequest(
    World world, Selection selection, RenderSettings settings, Overlays overlays) {}
