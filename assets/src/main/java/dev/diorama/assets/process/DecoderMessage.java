package dev.diorama.assets.process;

import dev.diorama.assets.Blob;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;

/**
 * What goes through the pipes between a parent and its child.
 *
 * @param text the decoder's class in a request, and the sentence in a refusal or a failure
 */
record DecoderMessage(Type type, String text, List<Blob> parts) {
  /** A library that prints to standard output must not be taken for a message. */
  private static final int MAGIC = 0xD10_2A3A;

  private static final int BLOCK_BYTES = 1 << 16;

  enum Type {
    READY,
    REQUEST,
    RESULT,
    REFUSAL,
    /** The decoder threw something that it did not mean to. */
    CRASH,
    /** The decoder or its library cannot be loaded. */
    UNAVAILABLE
  }

  DecoderMessage(Type type, String text) {
    this(type, text, List.of());
  }

  void writeTo(OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeInt(MAGIC);
    out.writeByte(List.of(Type.values()).indexOf(type));
    write(Blob.of(text), out);
    out.writeInt(parts.size());
    for (Blob part : parts) {
      write(part, out);
    }
    out.flush();
  }

  private static void write(Blob part, DataOutputStream out) throws IOException {
    out.writeInt(part.size());
    part.writeTo(out);
  }

  static DecoderMessage readFrom(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    if (in.readInt() != MAGIC) {
      throw new StreamCorruptedException();
    }
    Type type = Type.values()[in.readByte()];
    String text = read(in).text();
    List<Blob> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(read(in));
    }
    return new DecoderMessage(type, text, parts);
  }

  private static Blob read(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    // Read in blocks: each read allocates a native buffer as large as it asks for, though a pipe
    // fills little of it.
    for (long at = 0; at < bytes.length; at += BLOCK_BYTES) {
      in.readFully(bytes, (int) at, (int) Math.min(BLOCK_BYTES, bytes.length - at));
    }
    return Blob.of(bytes);
  }
}
