/**
 * Procedural groups. A recipe's children are a pure function of its settings and its inputs, each
 * with a stable key, under the user's own changes.
 */
package dev.diorama.editor.feature.recipe;
