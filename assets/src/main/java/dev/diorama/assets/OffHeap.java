package dev.diorama.assets;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;

/** Carries bytes to native code and back. */
public final class OffHeap {
  private OffHeap() {}

  public static ByteBuffer copy(Blob bytes, Arena arena) {
    return arena.allocate(bytes.size(), 16).asByteBuffer().put(bytes.buffer()).flip();
  }

  public static Blob toBlob(ByteBuffer bytes) {
    return Blob.of(MemorySegment.ofBuffer(bytes).toArray(ValueLayout.JAVA_BYTE));
  }
}
