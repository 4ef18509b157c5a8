package dev.diorama.assets.gltf;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.LongConsumer;

/** Counts the bytes that are written through it, and runs a check before it passes them on. */
final class CountingStream extends OutputStream {
  private final OutputStream out;
  private final LongConsumer check;
  private long count;

  CountingStream(OutputStream out, LongConsumer check) {
    this.out = out;
    this.check = check;
  }

  long count() {
    return count;
  }

  @Override
  public void write(int one) throws IOException {
    check.accept(++count);
    out.write(one);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    count += length;
    check.accept(count);
    out.write(bytes, offset, length);
  }
}
