/** What the panels share: the editor's state, actions, questions, background work and controls. */
package dev.diorama.editor.ui.common;
