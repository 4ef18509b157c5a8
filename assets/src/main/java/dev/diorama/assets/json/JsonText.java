package dev.diorama.assets.json;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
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
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Turns JSON text into values and back, whole or as part of a stream. */
public final class JsonText {
  private static final int MAX_DEPTH = 500;

  // Python's json module writes NaN, and so do the exporters that are built on it.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNestingDepth(MAX_DEPTH)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(2 * MAX_DEPTH).build())
          .build();

  private JsonText() {}

  public static Json parse(Blob text) {
    return parse(text, JsonText::read);
  }

  /** Runs {@code reader} on a parser at the first token, and turns bad syntax into a refusal. */
  public static <T> T parse(Blob text, Function<JsonParser, T> reader) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text.stream())) {
      if (parser.nextToken() == null) {
        throw new Refusal("it is empty.");
      }
      return reader.apply(parser);
    } catch (UnexpectedEndOfInputException e) {
      throw new Refusal("its JSON is cut short.", e);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new Refusal("its JSON is damaged%s: %s.".formatted(where, e.getOriginalMessage()), e);
    }
  }

  /** Reads the value that begins at the parser's current token. */
  public static Json read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        List<String> keys = new ArrayList<>();
        List<Json> values = new ArrayList<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          keys.add(key);
          values.add(read(parser));
        }
        yield JsonObject.of(keys, values);
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield new Json.Array(items);
      }
      case VALUE_STRING -> new Json.Text(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Numeral(parser.getString());
      case VALUE_TRUE -> Json.Literal.TRUE;
      case VALUE_FALSE -> Json.Literal.FALSE;
      default -> Json.Literal.NULL;
    };
  }

  public static String write(Json value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write(value, out);
    }
    return text.toString();
  }

  public static void write(OutputStream stream, Json value) throws IOException {
    write(stream, out -> write(value, out));
  }

  /** Runs {@code writer} on a generator of UTF-8. The stream stays open. */
  public static void write(OutputStream stream, Consumer<JsonGenerator> writer) throws IOException {
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), stream)) {
      writer.accept(out);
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
