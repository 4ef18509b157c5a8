/** Spreadsheets as recipes: a row of a CSV file is an instance. */
package dev.diorama.editor.feature.table;
