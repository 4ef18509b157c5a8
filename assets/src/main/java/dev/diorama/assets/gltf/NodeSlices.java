package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ParallelBlocks;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Parses a long {@code nodes} array on all cores, by speculation. The text is cut wherever it looks
 * as if one object ended and another began. A slice that starts at a node and parses as whole nodes
 * ends at a node too, so every slice before the first one that fails is right. The caller's parser
 * goes on from there.
 */
final class NodeSlices {
  static final int SLICE_BYTES = 1 << 20;

  /** Takes the place of warnings, which would name the wrong nodes. */
  static final Consumer<String> REFUSE =
      warning -> {
        throw new Refusal(warning);
      };

  /**
   * A slice is parsed as the nodes of a file of its own, and so under the same limit on nesting.
   */
  private static final Blob HEAD = Blob.of("{\"nodes\":[");

  private static final Blob TAIL = Blob.of("]}");

  /**
   * From a node's opening brace up to {@code end}, after a closing one. The following slice starts
   * at {@code next}.
   */
  private record Slice(int start, int end, int next) {}

  private record Parsed(Slice slice, @Nullable Nodes nodes) {}

  private final Blob json;
  private final ByteBuffer text;

  /** {@code text} is the view of {@code json} that the caller's parser reads. */
  NodeSlices(Blob json, ByteBuffer text) {
    this.json = json;
    this.text = text;
  }

  /**
   * For a parser at the start of the array: adds most of its nodes, and takes them out of the
   * parser's way.
   */
  void read(JsonParser parser, NodesEditor into, Runnable report) {
    int unread = parser.releaseBuffered(OutputStream.nullOutputStream());
    if (unread < 0) {
      // The text is not UTF-8.
      return;
    }
    text.position(text.position() - unread);
    Stream.iterate(sliceFrom(text.position()), Objects::nonNull, slice -> sliceFrom(slice.next))
        .gather(ParallelBlocks.mapping(this::parse))
        .takeWhile(parsed -> parsed.nodes != null)
        .forEachOrdered(parsed -> {
          append(Objects.requireNonNull(parsed.nodes), into);
          text.position(parsed.slice.next);
          report.run();
        });
  }

  private @Nullable Slice sliceFrom(int start) {
    for (int at = (int) Math.min((long) start + SLICE_BYTES, text.limit());
        at < text.limit();
        at++) {
      if (text.get(at) == '}') {
        int comma = afterSpace(at + 1);
        int next = afterSpace(comma + 1);
        if (next < text.limit() && text.get(comma) == ',' && text.get(next) == '{') {
          return new Slice(start, at + 1, next);
        }
      }
    }
    return null;
  }

  private int afterSpace(int from) {
    int at = from;
    while (at < text.limit() && " \t\r\n".indexOf(text.get(at)) >= 0) {
      at++;
    }
    return at;
  }

  private Parsed parse(Slice slice) {
    List<InputStream> parts =
        Stream.of(HEAD, json.slice(slice.start, slice.end - slice.start), TAIL)
            .map(Blob::stream)
            .toList();
    try {
      return new Parsed(
          slice,
          JsonText.parse(
              new SequenceInputStream(Collections.enumeration(parts)),
              JsonText.Nesting.GLTF,
              NodeSlices::nodesOf));
    } catch (Refusal _) {
      return new Parsed(slice, null);
    }
  }

  private static Nodes nodesOf(JsonParser parser) {
    ModelEditor model = Model.EMPTY.edit();
    parser.nextToken();
    parser.nextToken();
    new NodesReader(parser, model, REFUSE).readNodes(() -> {});
    if (parser.nextToken() != JsonToken.END_OBJECT || parser.nextToken() != null) {
      throw new Refusal("it runs past the end of the nodes.");
    }
    return model.nodes().build();
  }

  private static void append(Nodes slice, NodesEditor into) {
    int first = into.add(slice.size());
    into.copy(first, slice, 0, slice.size());
    slice.childLists().forEachRow(node -> into.setChildren(first + node, slice.children(node)));
  }
}
