package dev.diorama.editor.workspace.script;

import dev.diorama.editor.document.Command;
import dev.diorama.editor.value.Doc;

@Doc("Takes back the script's last command that changed something.")
public record Undo() implements Command {}
