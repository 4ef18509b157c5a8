package dev.diorama.assets.usd;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * The zip that USDZ asks for: nothing compressed, every file's data on a multiple of 64 bytes, and
 * no Zip64. The JDK's writer must know a stored file's checksum first, so it cannot stream one.
 */
final class UsdzArchive {
  private static final int LOCAL_HEADER_BYTES = 30;
  private static final int CENTRAL_HEADER_BYTES = 46;
  private static final int ALIGNMENT = 64;
  private static final short VERSION = 10;

  /** The first day that a zip can name, so that the same scene gives the same bytes. */
  private static final short DATE = 0x21;

  private final FileChannel channel;
  private final OutputStream out;
  private final ByteArrayOutputStream directory = new ByteArrayOutputStream();
  private int count;

  UsdzArchive(FileChannel channel) {
    this.channel = channel;
    this.out = Channels.newOutputStream(channel);
  }

  void add(String name, AtomicFile.Content<OutputStream> content) throws IOException {
    byte[] nameBytes = name.getBytes(UTF_8);
    long start = channel.position();
    // The padding is an extra field, whose own header takes four bytes.
    int fixed = LOCAL_HEADER_BYTES + nameBytes.length + 4;
    int padding = Math.floorMod(-(start + fixed), ALIGNMENT);
    long dataStart = start + fixed + padding;
    channel.position(dataStart);
    CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32());
    content.writeTo(checked);
    long end = channel.position();
    checkLimits(end, ++count);

    int size = (int) (end - dataStart);
    ByteBuffer facts =
        ByteBuffer.allocate(24)
            .order(LITTLE_ENDIAN)
            .putShort(VERSION)
            .putInt(0)
            .putShort((short) 0)
            .putShort(DATE);
    facts.putInt((int) checked.getChecksum().getValue()).putInt(size).putInt(size);
    facts.putShort((short) nameBytes.length);

    ByteBuffer local =
        ByteBuffer.allocate(fixed + padding)
            .order(LITTLE_ENDIAN)
            .putInt(0x04034b50)
            .put(facts.array());
    local.putShort((short) (padding + 4)).put(nameBytes).putShort((short) 0x1986);
    channel.position(start);
    out.write(local.putShort((short) padding).array());
    channel.position(end);

    ByteBuffer central =
        ByteBuffer.allocate(CENTRAL_HEADER_BYTES + nameBytes.length).order(LITTLE_ENDIAN);
    central.putInt(0x02014b50).putShort(VERSION).put(facts.array()).put(new byte[12]);
    directory.writeBytes(central.putInt((int) start).put(nameBytes).array());
  }

  void finish() throws IOException {
    long start = channel.position();
    directory.writeTo(out);
    ByteBuffer end = ByteBuffer.allocate(22).order(LITTLE_ENDIAN).putInt(0x06054b50).putInt(0);
    end.putShort((short) count)
        .putShort((short) count)
        .putInt(directory.size())
        .putInt((int) start);
    out.write(end.array());
  }

  private static void checkLimits(long size, int files) throws IOException {
    if (size >= 0xffffffffL || files >= 0xffff) {
      throw new IOException("a .usdz holds at most 4 GiB and 65,534 files");
    }
  }
}
