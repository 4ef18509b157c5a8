package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import java.util.List;

/**
 * Block-compressed pixels that a GPU can take as they are.
 *
 * @param levels the largest first, each of exactly the bytes that its size calls for; they may stop
 *     short of one pixel
 */
public record MipChain(BlockFormat format, int width, int height, List<Blob> levels) {}
