/** Puts any failure into a sentence for the user, and keeps a log of those that nobody foresaw. */
package dev.diorama.editor.diagnostics;
