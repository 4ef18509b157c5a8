package dev.diorama.render.pass;

import dev.diorama.render.scene.Aabb;
import dev.diorama.render.scene.ChangedRegions;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/**
 * A cached shadow map. It knows which of its rows are stale, and draws only those again. What it
 * holds depends on its key and the scene alone, never on the camera or on when it was drawn.
 */
final class ShadowMap implements GpuResource {
  /**
   * A light's view. {@code toClip} is from the world moved so that {@code eye} is at the origin.
   */
  record Key(Matrix4fc toClip, Vector3fc eye, int side) {}

  private final Gpu gpu;
  private final GpuBuffer depths;
  private Key key;
  private int firstStaleRow;
  private int lastStaleRow;

  ShadowMap(Gpu gpu, Key key) {
    this.gpu = gpu;
    this.key = key;
    depths =
        new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, (long) Float.BYTES * key.side() * key.side());
    lastStaleRow = key.side() - 1;
  }

  Key key() {
    return key;
  }

  long address() {
    return depths.address();
  }

  /** Gives its memory to another view of the same side. */
  void reuseFor(Key next) {
    key = next;
    markStale(-1, 1);
  }

  void invalidate(ChangedRegions changes) {
    if (changes.isEverything()) {
      markStale(-1, 1);
    }
    List<Aabb> boxes = changes.boxes();
    for (int i = 0; i < boxes.size() && (firstStaleRow > 0 || lastStaleRow < key.side() - 1); i++) {
      invalidate(boxes.get(i));
    }
  }

  /** Draws the stale rows, and says whether there were any. */
  boolean update(GpuScene scene, VisibilityPass visibility) {
    if (firstStaleRow > lastStaleRow) {
      return false;
    }
    DepthTarget target = DepthTarget.ofDepths(depths, key.side(), key.side());
    visibility.draw(
        scene,
        new CullView(key.toClip(), key.eye(), target, firstStaleRow, lastStaleRow, false),
        depths,
        QueueContent.OPAQUE);
    firstStaleRow = key.side();
    lastStaleRow = -1;
    return true;
  }

  @Override
  public void close() {
    gpu.timeline().retire(depths);
  }

  /** Bounds the box by an interval in each coordinate of clip space. */
  private void invalidate(Aabb box) {
    Matrix4fc m = key.toClip();
    Vector3f e = box.extent();
    Vector4f centre = m.transform(new Vector4f(box.centre().sub(key.eye()), 1));
    float x = Math.abs(m.m00()) * e.x + Math.abs(m.m10()) * e.y + Math.abs(m.m20()) * e.z;
    float y = Math.abs(m.m01()) * e.x + Math.abs(m.m11()) * e.y + Math.abs(m.m21()) * e.z;
    float w = Math.abs(m.m03()) * e.x + Math.abs(m.m13()) * e.y + Math.abs(m.m23()) * e.z;
    float z = Math.abs(m.m02()) * e.x + Math.abs(m.m12()) * e.y + Math.abs(m.m22()) * e.z;
    float farthest = centre.w + w;
    if (centre.z + z < 0
        || Math.abs(centre.x) - x > farthest
        || Math.abs(centre.y) - y > farthest) {
      return;
    }
    float nearest = Math.max(centre.w - w, Float.MIN_NORMAL);
    float low = centre.y - y;
    float high = centre.y + y;
    markStale(low / (low < 0 ? nearest : farthest), high / (high > 0 ? nearest : farthest));
  }

  /** Takes normalised device coordinates, and adds a row on each side for rounding. */
  private void markStale(double low, double high) {
    int last = key.side() - 1;
    // Bounds that are no numbers mark every row.
    firstStaleRow =
        Math.min(firstStaleRow, (int) Math.clamp((low + 1) / 2 * key.side() - 1, 0, last));
    lastStaleRow =
        Math.max(lastStaleRow, last - (int) Math.clamp((1 - high) / 2 * key.side() - 1, 0, last));
  }
}
