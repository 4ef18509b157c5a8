/** What a user can do to a document, one file each, and the history that undoes it. */
package dev.diorama.editor.edit;
