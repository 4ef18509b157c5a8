package dev.diorama.editor.feature.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.spatial.World;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** Writes placed models as the spreadsheet that would place them again. */
public final class TableWriter {
  private final World world;
  private final Document document;
  private final IntList placements = new IntList();
  private final IntList others = new IntList();
  private final IntList simplified = new IntList();
  private final Set<String> ids = new HashSet<>();
  private final Map<String, Long> modelsPerName;

  /** For the models at and under these nodes. */
  public TableWriter(World world, Ids nodes) {
    this.world = world;
    document = world.document();
    modelsPerName =
        document.library().models().stream()
            .collect(
                Collectors.groupingBy(
                    model -> FileNames.folded(model.name()), Collectors.counting()));
    BitSet seen = new BitSet();
    document
        .nodes()
        .descend(
            nodes,
            node -> {
              if (!world.isPresent(node)) {
                return false;
              }
              int whole = document.whole(node);
              if (document.placedModel(whole) >= 0 && !seen.get(whole)) {
                seen.set(whole);
                placements.add(whole);
              } else if (document.placedModel(whole) < 0 && document.nodes().mesh(node) >= 0) {
                others.add(node);
              }
              return true;
            });
    if (placements.isEmpty()) {
      throw new Refusal("A table lists placed models, and there are none among those nodes.");
    }
  }

  /** Returns the number of rows. */
  public int write(Path file, Consumer<String> warn) {
    List<String> properties =
        placements.toIds().stream()
            .mapToObj(node -> ExtrasValue.properties(document.nodes().rest(node)))
            .flatMap(List::stream)
            .distinct()
            .toList();
    AtomicFile.write(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          // Without a byte-order mark, Excel takes the file for one in the system's old encoding.
          text.write('\ufeff');
          CsvWriter csv =
              CsvWriter.builder()
                  .fieldSeparator(FileNames.suffix(file).equals("tsv") ? '\t' : ',')
                  .build(text);
          csv.writeRecord(
              Stream.concat(
                      TableColumns.ROLES.stream(), properties.stream().map(TableWriter::heading))
                  .toList());
          placements.toIds().forEach(node -> csv.writeRecord(row(node, properties)));
          csv.flush();
        });
    if (!others.isEmpty()) {
      warn.accept(
          "These are no placed models, and were left out of the table: %s."
              .formatted(NodeNames.listed(document, others.toIds())));
    }
    if (!simplified.isEmpty()) {
      warn.accept(
          "A row has one turn about Y, one scale and one look, which is less than these have: %s."
              .formatted(NodeNames.listed(document, simplified.toIds())));
    }
    return placements.size();
  }

  private static String heading(String property) {
    return text(
        TableColumns.ROLES.contains(FileNames.folded(property))
            ? property + " (property)"
            : property);
  }

  private List<String> row(int node, List<String> properties) {
    LibraryModel model = document.library().require(document.placedModel(node));
    Matrix4x3d place = world.matrix(node, new Matrix4x3d());
    Vector3d position = place.getTranslation(new Vector3d());
    double turn = Math.atan2(place.m20(), place.m22());
    double scale = place.getScale(new Vector3d()).y;
    List<SlotLook> slots =
        document.subtrees(Ids.of(node)).stream()
            .filter(part -> document.whole(part) == node)
            .boxed()
            .flatMap(part ->
                IntStream.range(
                        0,
                        document.nodes().mesh(part) < 0
                            ? 0
                            : document.model().mesh(document.nodes().mesh(part)).size())
                    .mapToObj(document.look(part)::slot))
            .distinct()
            .toList();
    SlotLook look = slots.isEmpty() ? SlotLook.PLAIN : slots.getFirst().in(document.model());
    if (slots.size() > 1
        || !look.withImage(-1).withTint(Rgba.WHITE).equals(SlotLook.PLAIN)
        || !new Matrix4x3d()
            .translation(position)
            .rotateY(turn)
            .scale(scale)
            .equals(place, 1e-5 * scale)) {
      simplified.add(node);
    }
    String name = NodeNames.of(document, node);
    boolean isAmbiguous = modelsPerName.getOrDefault(FileNames.folded(model.name()), 0L) > 1;
    List<String> cells =
        new ArrayList<>(
            List.of(
                text(ids.add(name) ? name : name + "_" + Keys.text(document.key(node))),
                text(isAmbiguous ? model.category() + "/" + model.name() : model.name()),
                number(position.x),
                number(position.y),
                number(position.z),
                number(Math.rint(Math.toDegrees(turn) * 1e4) / 1e4),
                number(scale),
                look.image() < 0 ? "" : text(document.model().image(look.image()).name()),
                look.tint().equals(Rgba.WHITE) ? "" : look.tint().hex()));
    properties.forEach(property ->
        cells.add(
            switch (ExtrasValue.property(property).in(document.nodes().rest(node))) {
              case null -> "";
              case Json.Text(String value) -> text(value);
              case Json other -> JsonText.write(other);
            }));
    return cells;
  }

  private static String number(double value) {
    return JsonText.write(Json.of(Math.rint(value * 1e6) / 1e6 + 0));
  }

  private static String text(String value) {
    return Spreadsheet.FORMULA.matcher(value).matches() ? "'" + value : value;
  }
}
