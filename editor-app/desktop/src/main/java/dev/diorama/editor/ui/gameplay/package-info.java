/** The controls for properties and collision, in the inspector and for a model's defaults. */
package dev.diorama.editor.ui.gameplay;
