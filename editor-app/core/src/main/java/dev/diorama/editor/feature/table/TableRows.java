package dev.diorama.editor.feature.table;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Variant;
import dev.diorama.editor.feature.table.TableObjects.Placeable;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Turns a spreadsheet's rows into instances, or refuses the first cell that is wrong. */
final class TableRows {
  /** Codes such as 007, +4930 and those too long for a double stay text. */
  private static final Pattern CODE = Pattern.compile("\\+.*|0\\d+|\\d{16,}");

  private record ModelLook(int model, int image, Rgba tint) {}

  private final Document document;
  private final TableRecipe table;
  private final Spreadsheet sheet;
  private final CellNumbers numbers;
  private final Map<String, Integer> columns = new HashMap<>();
  private final TableObjects objects;
  private final Placeable fallback;
  private final Map<String, Placeable> placeables = new LinkedHashMap<>();
  private final Map<String, Integer> textures = new LinkedHashMap<>();
  private final Map<ModelLook, List<Variant.Part>> parts = new HashMap<>();
  private final Map<String, List<Json>> properties = new LinkedHashMap<>();

  TableRows(TableRecipe table, Draft draft) {
    this.table = table;
    document = draft.before();
    objects = new TableObjects(draft, table.lights());
    fallback = Placeable.of(Variant.of(table.model()));
    sheet = Spreadsheet.read(table.content(), table.columns());
    numbers = new CellNumbers(sheet);
    for (String role : TableColumns.ROLES) {
      String heading = table.columns().heading(role);
      columns.put(role, sheet.column(heading));
      boolean isNeeded =
          !heading.isEmpty() && (!heading.equals(role) || TableColumns.REQUIRED.contains(role));
      if (column(role) < 0 && (isNeeded || (role.equals("model") && table.model() < 0))) {
        throw new Refusal(
            "it has no column \"%s\". Its columns are %s. Say which of them is the %s."
                .formatted(
                    heading.isEmpty() ? role : heading, String.join(", ", sheet.headings()), role));
      }
    }
    for (int column = 0; column < sheet.headings().size(); column++) {
      String name = sheet.headings().get(column);
      if (name.equals(ExtrasValue.OURS)) {
        throw new Refusal(
            "a column is called \"%s\", under which Diorama keeps its own data. Rename it."
                .formatted(name));
      }
      if (!columns.containsValue(column) && !name.isEmpty()) {
        properties.put(name, values(sheet.column(name)));
      }
    }
  }

  private int column(String role) {
    return Objects.requireNonNull(columns.get(role));
  }

  /** A column is of numbers, or of switches, only if all its cells are. */
  private List<Json> values(int column) {
    List<Spreadsheet.Row> filled =
        sheet.rows().stream().filter(row -> !row.cell(column).isEmpty()).toList();
    Function<Spreadsheet.Row, Json> value;
    if (filled.stream()
        .map(row -> row.cell(column))
        .allMatch(cell -> cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false"))) {
      value = row -> Json.of(Boolean.parseBoolean(row.cell(column)));
    } else if (filled.stream()
        .map(row -> row.cell(column))
        .allMatch(cell -> !CODE.matcher(cell).matches() && CellNumbers.isNumber(cell))) {
      value = row -> Json.of(numbers.read(row, column));
    } else {
      value = row -> Json.of(row.cell(column));
    }
    return sheet.rows().stream()
        .map(row -> row.cell(column).isEmpty() ? Json.Literal.NULL : value.apply(row))
        .toList();
  }

  List<Instance> instances() {
    Map<String, Integer> ids = new HashMap<>();
    List<Instance> all = new ArrayList<>();
    for (Spreadsheet.Row row : sheet.rows()) {
      requireHeadings(row);
      String id = column("id") < 0 ? Integer.toString(all.size() + 1) : required(row, "id");
      Integer earlier = ids.putIfAbsent(id, row.number());
      if (earlier != null) {
        throw sheet.refusal(
            row, column("id"), "\"%s\" is the id of row %d too.".formatted(id, earlier));
      }
      double scale = number(row, "scale", 1);
      if (scale == 0) {
        throw sheet.refusal(row, column("scale"), "a scale cannot be 0.");
      }
      Placeable placeable = placeable(row);
      all.add(
          Instance.rounded(
              InputHash.START.with(id).value(),
              variant(placeable.variant(), row, all.size()),
              id,
              new Vector3d(coordinate(row, "x"), number(row, "y", 0), coordinate(row, "z")),
              new Quaterniond()
                  .rotationY(Math.toRadians(number(row, "turn", 0)))
                  .mul(placeable.rotation()),
              new Vector3d(scale)));
    }
    return all;
  }

  /** The table with the models, textures and lights that its {@link #instances} use. */
  TableRecipe withInputs() {
    IntStream models = placeables.values().stream().mapToInt(each -> each.variant().model());
    return table.withInputs(
        Ids.of(models.filter(model -> model >= 0).distinct()),
        Ids.of(textures.values().stream().mapToInt(image -> image).distinct()),
        objects.lights());
  }

  /** An unquoted comma shifts the rest of its row. */
  private void requireHeadings(Spreadsheet.Row row) {
    for (int column = sheet.headings().size(); column < row.cells().size(); column++) {
      if (!row.cell(column).isEmpty()) {
        throw sheet.refusal(row, column, "the row has more cells than there are headings.");
      }
    }
  }

  /** What a row places. A library model goes before a built-in object of the same name. */
  private Placeable placeable(Spreadsheet.Row row) {
    if (table.model() >= 0 && row.cell(column("model")).isEmpty()) {
      return fallback;
    }
    return placeables.computeIfAbsent(
        required(row, "model"),
        name ->
            find(row, "model", modelNames(), table.models())
                .map(model -> Placeable.of(Variant.of(model)))
                .or(() -> objects.named(name))
                .orElseThrow(() ->
                    unknown(
                        row,
                        "model",
                        Stream.concat(lastNames(modelNames()), TableObjects.names()))));
  }

  private int texture(Spreadsheet.Row row) {
    return find(row, "texture", textureNames(), table.textures())
        .orElseThrow(() -> unknown(row, "texture", lastNames(textureNames())));
  }

  /** With the row's texture, tint and properties. */
  private Variant variant(Variant plain, Spreadsheet.Row row, int index) {
    String texture = row.cell(column("texture"));
    int image = texture.isEmpty() ? -1 : textures.computeIfAbsent(texture, _ -> texture(row));
    ModelLook look = new ModelLook(plain.model(), image, tint(row));
    List<String> names = new ArrayList<>();
    List<Json> values = new ArrayList<>();
    properties.forEach((name, column) -> {
      if (column.get(index) != Json.Literal.NULL) {
        names.add(name);
        values.add(column.get(index));
      }
    });
    JsonObject own = JsonObject.of(names, values);
    return plain.model() < 0
        ? new Variant(-1, List.of(), own.filledFrom(plain.properties()), plain.light())
        : new Variant(plain.model(), parts.computeIfAbsent(look, this::parts), own);
  }

  private List<Variant.Part> parts(ModelLook look) {
    return look.image() < 0 && look.tint().equals(Rgba.WHITE)
        ? List.of()
        : Variant.dressed(
            document,
            look.model(),
            slot -> (look.image() < 0 ? slot : slot.withImage(look.image())).withTint(look.tint()));
  }

  private Map<Integer, String> modelNames() {
    return document.library().models().stream()
        .collect(
            Collectors.toMap(LibraryModel::root, model -> model.category() + "/" + model.name()));
  }

  private Map<Integer, String> textureNames() {
    return document
        .images()
        .boxed()
        .collect(
            Collectors.toMap(image -> image, image -> "/" + document.model().image(image).name()));
  }

  /**
   * Finds a model or a texture by the end of its path, with or without a file's suffix. If several
   * match, it prefers one that the table already uses, then the same letter case, and then the
   * whole path.
   */
  private Optional<Integer> find(
      Spreadsheet.Row row, String role, Map<Integer, String> paths, Ids inUse) {
    String cell = row.cell(column(role));
    for (String name : List.of(cell, FileNames.stem(cell))) {
      List<Integer> found =
          paths.keySet().stream()
              .filter(id ->
                  FileNames.folded("/" + paths.get(id)).endsWith("/" + FileNames.folded(name)))
              .sorted()
              .toList();
      found = preferring(found, id -> inUse.stream().anyMatch(used -> used == id));
      found = preferring(found, id -> ("/" + paths.get(id)).endsWith("/" + name));
      found = preferring(found, id -> name.equals(paths.get(id)));
      if (found.size() == 1) {
        return Optional.of(found.getFirst());
      }
      if (!found.isEmpty()) {
        throw sheet.refusal(
            row,
            column(role),
            "\"%s\" could be any of %s."
                .formatted(cell, found.stream().map(paths::get).collect(Collectors.joining(", "))));
      }
    }
    return Optional.empty();
  }

  private static Stream<String> lastNames(Map<Integer, String> paths) {
    return paths.values().stream().map(path -> path.substring(path.lastIndexOf('/') + 1)).sorted();
  }

  private Refusal unknown(Spreadsheet.Row row, String role, Stream<String> names) {
    return sheet.refusal(
        row, column(role), Spelling.unknown(row.cell(column(role)), role, names).getMessage());
  }

  private static List<Integer> preferring(List<Integer> ids, Predicate<Integer> test) {
    return ids.stream().anyMatch(test) ? ids.stream().filter(test).toList() : ids;
  }

  private Rgba tint(Spreadsheet.Row row) {
    String cell = row.cell(column("tint"));
    try {
      return cell.isEmpty()
          ? Rgba.WHITE
          : SimpleType.COLOUR.read(
              JsonCursor.of("", Json.of(cell.startsWith("#") ? cell : "#" + cell)), Naming.NONE);
    } catch (Refusal _) {
      throw sheet.refusal(
          row, column("tint"), "\"%s\" is no colour such as #ff8800.".formatted(cell));
    }
  }

  private String required(Spreadsheet.Row row, String role) {
    if (row.cell(column(role)).isEmpty()) {
      throw sheet.refusal(row, column(role), "it is empty.");
    }
    return row.cell(column(role));
  }

  private double coordinate(Spreadsheet.Row row, String role) {
    if (column(role) >= 0) {
      required(row, role);
    }
    return number(row, role, 0);
  }

  private double number(Spreadsheet.Row row, String role, double otherwise) {
    double number = row.cell(column(role)).isEmpty() ? otherwise : numbers.read(row, column(role));
    if (!Float.isFinite((float) number)) {
      throw sheet.refusal(
          row, column(role), "\"%s\" is no number.".formatted(row.cell(column(role))));
    }
    return number;
  }
}
