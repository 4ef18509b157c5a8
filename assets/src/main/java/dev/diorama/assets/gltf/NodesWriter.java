package dev.diorama.assets.gltf;

import dev.diorama.assets.ParallelBlocks;
import dev.diorama.assets.Progress;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.SerializedString;

/** Streams a model's {@code nodes} and {@code scenes} out of their columns. */
final class NodesWriter {
  private static final SerializableString NAME = new SerializedString("name");
  private static final SerializableString MESH = new SerializedString("mesh");
  private static final SerializableString TRANSLATION = new SerializedString("translation");
  private static final SerializableString ROTATION = new SerializedString("rotation");
  private static final SerializableString SCALE = new SerializedString("scale");

  private static final int NODES_PER_BLOCK = 1 << 13;

  private final JsonGenerator out;
  private final Nodes nodes;
  private final TextColumn.Utf8Reader nameWriter;

  NodesWriter(JsonGenerator out, Nodes nodes) {
    this.out = out;
    this.nodes = nodes;
    nameWriter = out::writeUTF8String;
  }

  void writeScenes(List<Scene> scenes) {
    if (!scenes.isEmpty()) {
      out.writeArrayPropertyStart("scenes");
      for (Scene scene : scenes) {
        out.writeStartObject();
        JsonText.writeMembers(scene.rest(), out);
        ids("nodes", scene.roots());
        out.writeEndObject();
      }
      out.writeEndArray();
    }
  }

  /**
   * All blocks of nodes but the first are made on other threads, and go straight to the generator's
   * stream.
   */
  void writeNodes(OutputStream stream, Progress progress) {
    if (nodes.size() == 0) {
      return;
    }
    out.writeArrayPropertyStart("nodes");
    writeBlock(0);
    out.flush();
    int blocks = Math.ceilDiv(nodes.size(), NODES_PER_BLOCK);
    Iterator<byte[]> texts =
        IntStream.range(1, blocks).boxed().gather(ParallelBlocks.mapping(this::textOf)).iterator();
    for (int block = 1; block < blocks; block++) {
      progress.reached(block / (double) blocks);
      byte[] text = texts.next();
      try {
        stream.write(',');
        stream.write(text, 2, text.length - 4);
      } catch (IOException e) {
        throw JacksonIOException.construct(e);
      }
    }
    out.writeEndArray();
  }

  /** A block's nodes inside two arrays, so that they nest as deep as they will in the file. */
  private byte[] textOf(int block) {
    return JsonText.bytes(
        JsonText.Nesting.GLTF,
        generator -> {
          generator.writeStartArray();
          generator.writeStartArray();
          new NodesWriter(generator, nodes).writeBlock(block);
          generator.writeEndArray();
          generator.writeEndArray();
        });
  }

  private void writeBlock(int block) {
    int end = Math.min((block + 1) * NODES_PER_BLOCK, nodes.size());
    for (int node = block * NODES_PER_BLOCK; node < end; node++) {
      node(node);
    }
  }

  private void node(int node) {
    out.writeStartObject();
    if (nodes.names().has(node)) {
      out.writeName(NAME);
      nodes.names().read(node, nameWriter);
    }
    if (nodes.mesh(node) >= 0) {
      out.writeName(MESH);
      out.writeNumber(nodes.mesh(node));
    }

    if (nodes.bases().get(node) != null) {
      out.writeName("matrix");
      numbers(nodes.local(node, new Matrix4x3d()).get4x4(new double[16]), 0, 16);
    } else {
      column(TRANSLATION, nodes.translations(), node);
      column(ROTATION, nodes.rotations(), node);
      column(SCALE, nodes.scales(), node);
    }
    ids("children", nodes.children(node));
    JsonText.writeMembers(nodes.rest(node), out);
    out.writeEndObject();
  }

  private void column(SerializableString name, DoubleColumn column, int node) {
    if (!column.isDefault(node)) {
      out.writeName(name);
      numbers(column.chunk(node), column.offset(node), column.width());
    }
  }

  private void numbers(double[] numbers, int from, int count) {
    out.writeStartArray();
    for (int i = from; i < from + count; i++) {
      JsonText.write(numbers[i], out);
    }
    out.writeEndArray();
  }

  private void ids(String name, Ids ids) {
    if (!ids.isEmpty()) {
      out.writeArrayPropertyStart(name);
      ids.forEach(out::writeNumber);
      out.writeEndArray();
    }
  }
}
