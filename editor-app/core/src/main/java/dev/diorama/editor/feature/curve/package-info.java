/** Curves, seen from above: their points, and the splines that roads, lakes and scatters follow. */
package dev.diorama.editor.feature.curve;
