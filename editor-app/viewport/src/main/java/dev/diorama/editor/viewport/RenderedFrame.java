package dev.diorama.editor.viewport;

import dev.diorama.editor.document.Document;
import dev.diorama.render.Frame;
import java.nio.ByteBuffer;
import java.time.Duration;

/**
 * A finished frame.
 *
 * @param request what it shows, and at what size
 * @param pixels direct, garbage-collected and premultiplied BGRA, with rows from the top
 * @param complete false while a texture or an LOD is still loading; another frame then follows
 *     unasked
 * @param triangles how many passed culling
 * @param parts about how many opaque primitives were in the frustum
 * @param time how long it took to draw
 * @param paths how many each pixel has, if it is path traced; else 0
 */
public record RenderedFrame(
    FrameRequest request,
    ByteBuffer pixels,
    boolean complete,
    long triangles,
    int parts,
    Duration time,
    int paths) {
  /** Waits for the frame, and copies it. */
  static RenderedFrame of(
      FrameRequest request, Frame frame, ByteBuffer pixels, boolean complete, int paths) {
    frame.copyTo(pixels);
    return new RenderedFrame(
        request, pixels, complete, frame.triangles(), frame.primitives(), frame.age(), paths);
  }

  /** Whether it is of this document, with nothing left to load. */
  public boolean showsAllOf(Document document) {
    return complete && request.world().document().equals(document);
  }

  public int width() {
    return request.settings().width();
  }

  public int height() {
    return request.settings().height();
  }
}
