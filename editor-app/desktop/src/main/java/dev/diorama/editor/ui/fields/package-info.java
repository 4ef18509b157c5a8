/**
 * Forms that are generated from the document's fields: a row for each, with a control for its type.
 */
package dev.diorama.editor.ui.fields;
