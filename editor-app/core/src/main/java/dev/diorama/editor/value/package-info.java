/**
 * The types of the values that fields, commands and files hold. A type reads and writes its JSON,
 * knows its unit and range, and finds the references in a value.
 */
package dev.diorama.editor.value;
