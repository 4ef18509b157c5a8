package dev.diorama.editor.workspace.script;

import dev.diorama.editor.document.Command;
import dev.diorama.editor.value.Doc;

@Doc("Does again what `undo` took back.")
public record Redo() implements Command {}
