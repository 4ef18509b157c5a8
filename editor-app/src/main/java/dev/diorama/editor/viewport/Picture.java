package dev.diorama.editor.viewport;

import java.nio.ByteBuffer;

/**
 * A finished frame.
 *
 * @param request what it shows, and at what size
 * @param pixels direct, garbage-collected and premultiplied BGRA, with rows from the top
 * @param complete false while a texture or a detail level is still to come; another picture then
 *     follows unasked
 * @param triangles how many passed culling
 */
public record Picture(Request request, ByteBuffer pixels, boolean complete, long triangles) {
  public int width() {
    return request.shot().width();
  }

  public int height() {
    return request.shot().height();
  }
}
