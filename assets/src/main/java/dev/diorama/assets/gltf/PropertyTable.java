package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The names and properties of GPU instances, as a property table of {@code
 * EXT_structural_metadata}. A property whose values are all of one simple type is a column of that
 * type, and any other is a column of JSON texts.
 */
public final class PropertyTable {
  public static final String NAME = "EXT_structural_metadata";

  /** What a node was before it became an instance. */
  public record Row(String name, JsonObject properties) {}

  private static final String SCHEMA_ID = "diorama";
  private static final String CLASS = "node";
  private static final String NAMES = "node_name";

  /**
   * The properties past this many, the rarest, share one column of JSON objects. Every column costs
   * every row.
   */
  private static final int MAX_COLUMNS = 64;

  private static final String OTHERS = "other_properties";
  private static final String IS_JSON = "extras/json";
  private static final Json NO_INT = Json.of(Integer.MIN_VALUE);
  private static final Json NO_DOUBLE = Json.of(-Double.MAX_VALUE);
  private static final Json NO_TEXT = Json.of("");

  private final ModelEditor out;
  private final List<Row> rows;
  private final Map<String, Json> declarations = new LinkedHashMap<>();
  private final Map<String, Json> columns = new LinkedHashMap<>();

  private PropertyTable(ModelEditor out, List<Row> rows) {
    this.out = out;
    this.rows = rows;
  }

  /** The model must have no table yet. */
  public static Model add(Model model, List<Row> rows) {
    if (rows.isEmpty()) {
      return model;
    }
    ModelEditor out = model.edit();
    PropertyTable table = new PropertyTable(out, rows);
    table.addColumns();
    out.add(
        Kind.PROPERTY_TABLE,
        JsonObject.EMPTY
            .with("class", CLASS)
            .with("count", rows.size())
            .with("properties", JsonObject.of(table.columns)));
    out.setRoot(
        out.root()
            .withAt(
                "extensions/" + NAME + "/schema",
                JsonObject.EMPTY
                    .with("id", SCHEMA_ID)
                    .withAt(
                        "classes/" + CLASS + "/properties", JsonObject.of(table.declarations))));
    return out.build();
  }

  private void addColumns() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    rows.forEach(row -> row.properties().keys().forEach(key -> counts.merge(key, 1, Integer::sum)));
    Set<String> common =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(MAX_COLUMNS)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    addColumn(NAMES, JsonObject.EMPTY, row -> row.name().isEmpty() ? null : Json.of(row.name()));
    for (String key : counts.keySet().stream().filter(common::contains).toList()) {
      String id = key.replaceAll("\\W", "_").replaceFirst("^(?=\\d|$)", "_");
      while (columns.containsKey(id) || id.equals(NAMES) || id.equals(OTHERS)) {
        id += "_";
      }
      addColumn(id, JsonObject.EMPTY.with("name", key), row -> row.properties().get(key));
    }
    String[] taken = common.toArray(String[]::new);
    addColumn(
        OTHERS,
        JsonObject.EMPTY,
        row ->
            common.containsAll(row.properties().keys()) ? null : row.properties().without(taken));
  }

  private void addColumn(String id, JsonObject named, Function<Row, @Nullable Json> valueOf) {
    List<Json> given = rows.stream().map(valueOf).filter(Objects::nonNull).toList();
    if (given.isEmpty()) {
      return;
    }
    JsonObject declared;
    if (given.size() == rows.size()
        && given.stream()
            .allMatch(value -> value == Json.Literal.TRUE || value == Json.Literal.FALSE)) {
      BitSet bits =
          IntStream.range(0, given.size())
              .filter(row -> given.get(row) == Json.Literal.TRUE)
              .collect(BitSet::new, BitSet::set, BitSet::or);
      declared = named.with("type", "BOOLEAN");
      columns.put(
          id,
          view("values", Blob.of(Arrays.copyOf(bits.toByteArray(), Math.ceilDiv(rows.size(), 8)))));
    } else if (given.stream()
        .allMatch(value ->
            value instanceof Json.Numeral(String digits) && digits.matches("-?\\d{1,9}"))) {
      declared = named.with("type", "SCALAR").with("componentType", "INT32").with("noData", NO_INT);
      columns.put(
          id,
          view(
              "values",
              Blob.ofInts(numbers(valueOf, NO_INT).mapToInt(number -> (int) number).toArray())));
    } else if (given.stream()
        .allMatch(
            value -> value instanceof Json.Numeral number && Math.abs(number.value()) < 0x1p53)) {
      ByteBuffer bytes =
          ByteBuffer.allocate(Double.BYTES * rows.size()).order(ByteOrder.LITTLE_ENDIAN);
      numbers(valueOf, NO_DOUBLE).forEach(bytes::putDouble);
      declared =
          named.with("type", "SCALAR").with("componentType", "FLOAT64").with("noData", NO_DOUBLE);
      columns.put(id, view("values", Blob.of(bytes.array())));
    } else {
      boolean isJson =
          !given.stream().allMatch(value -> value instanceof Json.Text && !value.equals(NO_TEXT));
      declared =
          named
              .with("type", "STRING")
              .with("noData", NO_TEXT)
              .withAt(IS_JSON, isJson ? Json.of(true) : null);
      columns.put(
          id,
          strings(
              rows.stream()
                  .map(valueOf)
                  .map(value ->
                      value == null
                          ? ""
                          : isJson ? JsonText.write(value) : ((Json.Text) value).value())
                  .toList()));
    }
    declarations.put(id, declared);
  }

  private DoubleStream numbers(Function<Row, @Nullable Json> valueOf, Json otherwise) {
    return rows.stream()
        .mapToDouble(row ->
            ((Json.Numeral) Objects.requireNonNullElse(valueOf.apply(row), otherwise)).value());
  }

  private JsonObject strings(List<String> texts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int[] offsets = new int[texts.size() + 1];
    for (int row = 0; row < texts.size(); row++) {
      bytes.writeBytes(texts.get(row).getBytes(StandardCharsets.UTF_8));
      offsets[row + 1] = bytes.size();
    }
    return view("values", Blob.of(bytes.toByteArray()))
        .filledFrom(view("stringOffsets", Blob.ofInts(offsets)));
  }

  private JsonObject view(String member, Blob bytes) {
    return JsonObject.EMPTY.with(member, out.add(Kind.VIEW, JsonObject.EMPTY, bytes));
  }

  /**
   * The rows of the table that {@link #add} wrote; none for anybody else's, or one that has been
   * damaged.
   */
  static List<Row> read(Model model) {
    JsonCursor schema = JsonCursor.of("", model.root()).extension(NAME).get("schema");
    if (!schema.object().text("id").equals(SCHEMA_ID) || model.size(Kind.PROPERTY_TABLE) != 1) {
      return List.of();
    }
    JsonCursor table = model.field(Kind.PROPERTY_TABLE, 0);
    int count = table.get("count").natural();
    List<Row> rows = new ArrayList<>();
    try {
      for (String id : table.get("properties").object().keys()) {
        JsonCursor declared = schema.get("classes").get(CLASS).get("properties").get(id);
        IntFunction<Json> column = readColumn(model, declared, table.get("properties").get(id));
        for (int i = 0; i < count; i++) {
          Json value = column.apply(i);
          if (i == rows.size()) {
            rows.add(new Row("", JsonObject.EMPTY));
          }
          if (!value.equals(declared.get("noData").value())) {
            Row row = rows.get(i);
            JsonCursor cell =
                JsonCursor.of(
                    id,
                    declared.object().at(IS_JSON) == null
                        ? value
                        : JsonText.parse(Blob.of(JsonCursor.of(id, value).text())));
            rows.set(
                i,
                switch (id) {
                  case NAMES -> new Row(cell.text(), row.properties());
                  case OTHERS -> new Row(row.name(), row.properties().filledFrom(cell.object()));
                  default ->
                      new Row(
                          row.name(),
                          row.properties().with(declared.get("name").text(id), cell.value()));
                });
          }
        }
      }
    } catch (IndexOutOfBoundsException | Refusal _) {
      return List.of();
    }
    return rows;
  }

  private static IntFunction<Json> readColumn(Model model, JsonCursor declared, JsonCursor column) {
    Function<String, Blob> view =
        member ->
            model.view(column.get(member).index(model.size(Kind.VIEW), Kind.VIEW.plural())).bytes();
    Blob values = view.apply("values");
    ByteBuffer bytes = values.buffer();
    return switch (declared.get("componentType").text(declared.get("type").text())) {
      case "BOOLEAN" -> row -> Json.of((bytes.get(row / 8) >> (row % 8) & 1) != 0);
      case "INT32" -> row -> Json.of(bytes.getInt(Integer.BYTES * row));
      case "FLOAT64" ->
          row -> new Json.Numeral(Double.toString(bytes.getDouble(Double.BYTES * row)));
      case "STRING" -> {
        int[] offsets = view.apply("stringOffsets").ints();
        yield row -> Json.of(values.slice(offsets[row], offsets[row + 1] - offsets[row]).text());
      }
      default -> throw declared.get("type").mustBe("one that Diorama writes");
    };
  }
}
