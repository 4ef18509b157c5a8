/** Pictures that are projected on surfaces, and text: both become ordinary geometry. */
package dev.diorama.editor.feature.decal;
