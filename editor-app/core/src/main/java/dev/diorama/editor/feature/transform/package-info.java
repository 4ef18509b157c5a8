/** Moving, turning and scaling: the commands, the gizmo, and snapping. */
package dev.diorama.editor.feature.transform;
