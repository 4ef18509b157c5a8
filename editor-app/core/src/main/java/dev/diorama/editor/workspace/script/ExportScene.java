package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.project.ProjectSaver;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.workspace.ExportChoice;
import dev.diorama.editor.workspace.Exporter;
import dev.diorama.editor.workspace.Preparation;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Doc(
    label = "Export",
    value =
        "Writes the scene as it is now, in the format that the file's suffix names. A project's suffix saves a copy of the project. Answers with the `path`.")
public record ExportScene(
    @Doc("If left out, the preset's.") @Nullable Path path,
    @Doc("`web`, `godot`, or a preset of the project.") String preset,
    @Doc("Any of a preset's options, in place of its own.") JsonObject options,
    @Doc(
            "The nodes that go out, with all under them. If left out, the preset's, or the whole scene.")
        @Nullable Targets nodes)
    implements Output {
  @Override
  public JsonObject write(State state, ScriptHost host, Consumer<String> warn) {
    Document document = state.document();
    Exporter exporter = host.exporter();
    ExportChoice base =
        exporter
            .choose(document, preset, path)
            .orElseThrow(() -> new Refusal("That export needs a path."));
    RecordType<ExportOptions> type = RecordType.of(ExportOptions.class);
    ExportChoice choice =
        new ExportChoice(
            base.file(),
            nodes == null ? base.groups() : nodes.topsIn(state.draft(new EditContext())),
            false,
            type.read(
                JsonCursor.of(
                    "options", options.filledFrom(type.write(base.options(), Naming.NONE))),
                Naming.NONE),
            base.name(),
            false);
    if (nodes != null && choice.groups().isEmpty()) {
      throw new Refusal("There are no nodes to export.");
    }
    choice
        .problem()
        .ifPresent(problem -> {
          throw new Refusal(problem);
        });
    exporter.refuseToReplaceInput(document, choice.file());
    if (FileType.PROJECT.matches(choice.file())) {
      ProjectSaver.saveAs(
          document, exporter.location(), choice.file(), exporter.user(), host.progress());
    } else {
      exporter.staleSources(document).ifPresent(warn);
      exporter
          .write(choice, new Preparation(choice.export(document)), host.progress())
          .warnings()
          .forEach(warn);
    }
    return JsonObject.EMPTY.with("path", choice.file().toString());
  }
}
