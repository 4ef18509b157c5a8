package dev.diorama.editor.feature.table;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a spreadsheet's numbers. Whether "1,234" has a decimal comma is told by the file's other
 * numbers, and else by its separator.
 */
final class CellNumbers {
  private static final Pattern WITH_POINT =
      Pattern.compile(
          "[-+]?((\\d+|[1-9]\\d{0,2}([, '\u202f]\\d{3})+)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern WITH_COMMA =
      Pattern.compile(
          "[-+]?((\\d+|[1-9]\\d{0,2}([. '\u202f]\\d{3})+)(,\\d*)?|,\\d+)([eE][-+]?\\d+)?");

  private final Spreadsheet sheet;

  /**
   * The decimal marks of the file's unambiguous numbers. Finding them takes a pass over all cells.
   */
  private @Nullable Set<Character> decimalMarks;

  CellNumbers(Spreadsheet sheet) {
    this.sheet = sheet;
  }

  /** Whether a cell is a finite number with either decimal mark. */
  static boolean isNumber(String text) {
    String cell = withPlainMinus(text);
    return isPlain(cell)
        ? Double.isFinite(Double.parseDouble(cell))
        : Double.isFinite(read(cell, '.')) || Double.isFinite(read(cell, ','));
  }

  private static String withPlainMinus(String cell) {
    return cell.replace('\u2212', '-');
  }

  /** NaN if the cell holds no number. It refuses one whose decimal mark is ambiguous. */
  double read(Spreadsheet.Row row, int column) {
    String cell = withPlainMinus(row.cell(column));
    if (isPlain(cell)) {
      return Double.parseDouble(cell);
    }
    double point = read(cell, '.');
    double comma = read(cell, ',');
    if (Double.isNaN(point) || Double.isNaN(comma) || point == comma) {
      return Double.isNaN(point) ? comma : point;
    }
    Set<Character> marks = decimalMarks();
    if (marks.size() == 1) {
      return marks.contains('.') ? point : comma;
    }
    boolean hasComma = cell.indexOf(',') >= 0;
    if (marks.isEmpty() && sheet.separator() != '\t' && hasComma == (sheet.separator() == ';')) {
      return hasComma ? comma : point;
    }
    throw sheet.refusal(
        row,
        column,
        "\"%s\" could be %s or %s. Write numbers without separators between thousands, and with one decimal mark."
            .formatted(cell, JsonText.write(Json.of(point)), JsonText.write(Json.of(comma))));
  }

  /**
   * A fast path for the usual number: digits with at most one point, unless exactly three digits
   * follow it, which could be thousands.
   */
  private static boolean isPlain(String cell) {
    int point = cell.indexOf('.');
    int first = cell.startsWith("-") ? 1 : 0;
    for (int at = first; at < cell.length(); at++) {
      if (at != point && (cell.charAt(at) < '0' || cell.charAt(at) > '9')) {
        return false;
      }
    }
    return point < 0 ? cell.length() > first : point > first && cell.length() - point != 4;
  }

  private static double read(String cell, char mark) {
    if (!(mark == '.' ? WITH_POINT : WITH_COMMA).matcher(cell).matches()) {
      return Double.NaN;
    }
    StringBuilder plain = new StringBuilder();
    cell.chars()
        .filter(each -> each == mark || Character.isLetterOrDigit(each) || each == '-')
        .forEach(each -> plain.append(each == mark ? '.' : (char) each));
    return Double.parseDouble(plain.toString());
  }

  private Set<Character> decimalMarks() {
    if (decimalMarks == null) {
      decimalMarks = new HashSet<>();
      for (Spreadsheet.Row row : sheet.rows()) {
        for (String cell : row.cells()) {
          for (char mark : new char[] {'.', ','}) {
            if (!decimalMarks.contains(mark)
                && cell.indexOf(mark) >= 0
                && !Double.isNaN(read(cell, mark))
                && Double.isNaN(read(cell, mark == '.' ? ',' : '.'))) {
              decimalMarks.add(mark);
            }
          }
        }
      }
    }
    return decimalMarks;
  }
}
