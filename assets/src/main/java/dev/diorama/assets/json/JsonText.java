package dev.diorama.assets.json;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Turns JSON text into values and back, whole or as part of a stream. */
public final class JsonText {
  /**
   * How deep a text may nest. Each limit leaves room for wrapping what the one before it accepts.
   */
  public enum Nesting {
    /** A value that goes into a glTF object, such as a property that the user types. */
    VALUE(480),
    GLTF(500),
    /** Any other text, such as a project's, which holds glTF objects inside its own. */
    ANY(550);

    private final int levels;

    Nesting(int levels) {
      this.levels = levels;
    }
  }

  private static final Map<Nesting, JsonFactory> FACTORIES = new ConcurrentHashMap<>();

  private JsonText() {}

  /** Reading and writing have the same limits, so all that is written can be read. */
  private static JsonFactory factory(Nesting nesting) {
    return FACTORIES.computeIfAbsent(
        nesting,
        _ ->
            JsonFactory.builder()
                // Python's json module writes NaN, and so do the exporters that are built on it.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .rootValueSeparator("")
                .streamReadConstraints(
                    StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNestingDepth(nesting.levels)
                        .build())
                .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(nesting.levels).build())
                .build());
  }

  public static Json parse(Blob text) {
    return parse(text, JsonText::read);
  }

  /** Runs {@code reader} on a parser at the first token, and turns bad syntax into a refusal. */
  public static <T> T parse(Blob text, Function<JsonParser, T> reader) {
    return parse(text, Nesting.ANY, reader);
  }

  public static <T> T parse(Blob text, Nesting nesting, Function<JsonParser, T> reader) {
    return parse(text.stream(), nesting, reader);
  }

  /** The same for text that is not in one piece. */
  public static <T> T parse(InputStream text, Nesting nesting, Function<JsonParser, T> reader) {
    try (JsonParser parser = factory(nesting).createParser(ObjectReadContext.empty(), text)) {
      if (parser.nextToken() == null) {
        throw new Refusal("it is empty.");
      }
      return reader.apply(parser);
    } catch (UnexpectedEndOfInputException e) {
      throw new Refusal("its JSON is cut short.", e);
    } catch (StreamConstraintsException e) {
      throw new Refusal(
          e.getOriginalMessage().contains("nesting depth")
              ? "its JSON nests deeper than %d levels, the limit.".formatted(nesting.levels)
              : "its JSON is past a limit: %s.".formatted(e.getOriginalMessage()),
          e);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new Refusal("its JSON is damaged%s: %s.".formatted(where, e.getOriginalMessage()), e);
    }
  }

  /** Reads the value that begins at the parser's current token. */
  public static Json read(JsonParser parser) {
    return read(parser, null);
  }

  /**
   * The same with structural sharing: a part that equals the one at its place in {@code like} is
   * that very object, and so is the whole. A million values that differ little then cost little.
   */
  public static Json read(JsonParser parser, @Nullable Json like) {
    return switch (parser.currentToken()) {
      case START_OBJECT ->
          (like instanceof JsonObject object ? object : JsonObject.EMPTY).readLike(parser);
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield like instanceof Json.Array array && array.items().equals(items)
            ? array
            : new Json.Array(items);
      }
      case VALUE_STRING -> {
        String value = parser.getString();
        yield like instanceof Json.Text text && text.value().equals(value)
            ? text
            : new Json.Text(value);
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        String digits = parser.getString();
        yield like instanceof Json.Numeral number && number.digits().equals(digits)
            ? number
            : new Json.Numeral(digits);
      }
      case VALUE_TRUE -> Json.Literal.TRUE;
      case VALUE_FALSE -> Json.Literal.FALSE;
      default -> Json.Literal.NULL;
    };
  }

  public static String write(Json value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out =
        factory(Nesting.ANY).createGenerator(ObjectWriteContext.empty(), text)) {
      write(value, out);
    }
    return text.toString();
  }

  public static void write(OutputStream stream, Json value) throws IOException {
    write(stream, out -> write(value, out));
  }

  /** Runs {@code writer} on a generator of UTF-8. The stream stays open. */
  public static void write(OutputStream stream, Consumer<JsonGenerator> writer) throws IOException {
    write(stream, Nesting.ANY, writer);
  }

  /** What {@code writer} writes, as UTF-8. */
  public static byte[] bytes(Nesting nesting, Consumer<JsonGenerator> writer) {
    return Blob.bytesOf(stream -> write(stream, nesting, writer));
  }

  public static void write(OutputStream stream, Nesting nesting, Consumer<JsonGenerator> writer)
      throws IOException {
    try (JsonGenerator out = factory(nesting).createGenerator(ObjectWriteContext.empty(), stream)) {
      writer.accept(out);
    } catch (StreamConstraintsException e) {
      throw new Refusal(
          "Nothing was written: some extras nest deeper than %d levels, which could not be read again."
              .formatted(nesting.levels),
          e);
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  public static void write(Json value, JsonGenerator out) {
    switch (value) {
      case JsonObject object -> {
        out.writeStartObject();
        writeMembers(object, out);
        out.writeEndObject();
      }
      case Json.Array array -> {
        out.writeStartArray();
        for (Json item : array.items()) {
          write(item, out);
        }
        out.writeEndArray();
      }
      case Json.Text text -> out.writeString(text.value());
      case Json.Numeral numeral -> out.writeNumber(numeral.digits());
      case Json.Literal.TRUE -> out.writeBoolean(true);
      case Json.Literal.FALSE -> out.writeBoolean(false);
      case Json.Literal.NULL -> out.writeNull();
    }
  }

  /** The shortest digits that read back as this number, with no point if it is whole. */
  public static void write(double number, JsonGenerator out) {
    if (number == (int) number) {
      out.writeNumber((int) number);
    } else {
      out.writeNumber(number);
    }
  }

  /** Writes an object's members into an object that the generator has open. */
  public static void writeMembers(JsonObject object, JsonGenerator out) {
    for (int i = 0; i < object.size(); i++) {
      out.writeName(object.key(i));
      write(object.value(i), out);
    }
  }
}
