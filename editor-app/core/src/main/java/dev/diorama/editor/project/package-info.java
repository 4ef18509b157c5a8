/** Documents and files: opening, importing, exporting, saving, recovering and watching. */
package dev.diorama.editor.project;
