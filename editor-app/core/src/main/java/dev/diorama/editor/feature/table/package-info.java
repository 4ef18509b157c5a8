/** Spreadsheets as recipes: a row of a CSV file is an instance. */
@NullMarked
package dev.diorama.editor.feature.table;

import org.jspecify.annotations.NullMarked;
