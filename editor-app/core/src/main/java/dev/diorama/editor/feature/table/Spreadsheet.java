package dev.diorama.editor.feature.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.feature.recipe.Recipes;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of a CSV file, without its title and its empty rows. Its refusals name no file, and are
 * meant for {@link Refusal#in}.
 *
 * @param headings empty for a column that has none
 */
public record Spreadsheet(char separator, List<String> headings, List<Row> rows) {
  /** A spreadsheet takes text that begins so for a formula, unless an apostrophe comes first. */
  static final Pattern FORMULA = Pattern.compile("'*[-=+@\t\r].*", Pattern.DOTALL);

  private static final int ROWS_TO_FIND_HEADINGS = 50;

  /** {@code number} is the one that a spreadsheet shows. */
  public record Row(int number, List<String> cells) {
    /** Empty for -1, and past the row's end. */
    public String cell(int column) {
      return column < 0 || column >= cells.size() ? "" : cells.get(column);
    }

    private long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private record HeadingRow(char separator, Row row, long known) {}

  /** The headings are the row that names most of the columns, or else the first of the fullest. */
  public static Spreadsheet read(Blob file, TableColumns columns) {
    Set<String> wanted =
        TableColumns.ROLES.stream()
            .map(columns::heading)
            .filter(name -> !name.isEmpty())
            .map(FileNames::folded)
            .collect(Collectors.toSet());
    HeadingRow best =
        Stream.of(',', ';', '\t')
            .flatMap(separator ->
                rows(file, separator, ROWS_TO_FIND_HEADINGS).stream()
                    .map(row ->
                        new HeadingRow(
                            separator,
                            row,
                            row.cells().stream()
                                .map(FileNames::folded)
                                .distinct()
                                .filter(wanted::contains)
                                .count())))
            .max(
                Comparator.<HeadingRow>comparingLong(each -> each.known() < 2 ? 0 : each.known())
                    .thenComparingLong(each -> each.row().filled()))
            .orElseThrow(() -> new Refusal("it is empty."));
    List<Row> all = rows(file, best.separator(), Long.MAX_VALUE);
    all.forEach(Spreadsheet::requireText);
    if (all.getLast().number() == best.row().number()) {
      throw new Refusal("it has no rows under its headings.");
    }
    return new Spreadsheet(
        best.separator(),
        best.row().cells(),
        all.stream().filter(row -> row.number() > best.row().number()).toList());
  }

  private static List<Row> rows(Blob file, char separator, long most) {
    List<Row> rows = new ArrayList<>();
    int number = 0;
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true)
            .ofCsvRecord(file.stream())) {
      for (Iterator<CsvRecord> records = reader.iterator();
          rows.size() < most && records.hasNext(); ) {
        Row row =
            new Row(++number, records.next().getFields().stream().map(Spreadsheet::text).toList());
        if (!row.cells().stream().allMatch(String::isEmpty)) {
          rows.add(row);
        }
        Recipes.checkCount(rows.size());
      }
    } catch (IOException | CsvParseException e) {
      throw new Refusal("row %d is no CSV (%s).".formatted(number + 1, e.getMessage()), e);
    }
    return rows;
  }

  private static String text(String cell) {
    String text = Normalizer.normalize(cell.replace('\u00a0', ' ').strip(), Normalizer.Form.NFC);
    return text.startsWith("'") && FORMULA.matcher(text).matches() ? text.substring(1) : text;
  }

  private static void requireText(Row row) {
    for (String cell : row.cells()) {
      if (cell.indexOf('\ufffd') >= 0 || cell.indexOf(0) >= 0) {
        throw new Refusal(
            "row %d is not text in UTF-8. Save the file as \"CSV UTF-8\".".formatted(row.number()));
      }
    }
  }

  /** In any letter case; -1 if there is none. */
  public int column(String heading) {
    int[] found =
        IntStream.range(0, headings.size())
            .filter(at ->
                !heading.isEmpty()
                    && FileNames.folded(headings.get(at)).equals(FileNames.folded(heading)))
            .toArray();
    if (found.length > 1) {
      throw new Refusal("two columns have the heading \"%s\".".formatted(heading));
    }
    return found.length == 0 ? -1 : found[0];
  }

  Refusal refusal(Row row, int column, String problem) {
    String name =
        column < headings.size() && !headings.get(column).isEmpty()
            ? headings.get(column)
            : Integer.toString(column + 1);
    return new Refusal("row %d, column %s: %s".formatted(row.number(), name, problem));
  }
}
