/** The status bar. */
package dev.diorama.editor.ui.status;
