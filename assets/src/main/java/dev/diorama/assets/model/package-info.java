/**
 * A glTF file as an immutable value: nodes in columns, and everything else as JSON entries that
 * refer to each other by id. Nothing that a file holds is left out, known or not.
 */
package dev.diorama.assets.model;
