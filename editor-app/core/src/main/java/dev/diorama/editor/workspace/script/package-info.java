/** Commands as JSON: the registry, queries, and the conversation that a script holds. */
package dev.diorama.editor.workspace.script;
