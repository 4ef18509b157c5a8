package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The entries of one or more zip files, read by name and never unpacked onto the disk. */
final class Archive implements Closeable {
  private record Member(ZipFile zip, ZipEntry entry) {}

  private final List<ZipFile> zips = new ArrayList<>();
  private final Map<String, Member> members = new HashMap<>();

  void add(Path file) throws IOException {
    try {
      ZipFile zip = new ZipFile(file.toFile());
      zips.add(zip);
      zip.stream().forEach(entry -> members.putIfAbsent(entry.getName(), new Member(zip, entry)));
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new Refusal("it is cut short, or no project (%s).".formatted(e.getMessage()), e);
    }
  }

  /** Differs whenever the content does, and takes no time. */
  String fingerprint() {
    String checksums =
        members.entrySet().stream()
            .map(member -> member.getKey() + member.getValue().entry().getCrc())
            .sorted()
            .collect(Collectors.joining("\n"));
    return Blob.of(checksums).hash();
  }

  /** Refuses, before reading it, an entry whose size is not within the bounds. */
  Blob read(String name, long least, long most) {
    Member member = members.get(name);
    if (member == null) {
      throw new Refusal("it has no %s.".formatted(name));
    }
    long size = member.entry().getSize();
    if (size < least || size > Math.min(most, Blob.MAX_SIZE)) {
      throw new Refusal("%s has %d bytes, which cannot be right.".formatted(name, size));
    }
    try (InputStream in = member.zip().getInputStream(member.entry())) {
      byte[] bytes = in.readNBytes((int) size);
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      if (bytes.length < size || checksum.getValue() != member.entry().getCrc()) {
        throw new ZipException("its checksum is wrong");
      }
      return Blob.of(bytes);
    } catch (IOException e) {
      throw new Refusal("%s is damaged (%s).".formatted(name, e.getMessage()), e);
    }
  }

  boolean has(String name) {
    return members.containsKey(name);
  }

  Blob read(String name) {
    return read(name, 0, Blob.MAX_SIZE);
  }

  @Override
  public void close() throws IOException {
    for (ZipFile zip : zips) {
      zip.close();
    }
  }
}
