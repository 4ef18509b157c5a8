/**
 * What the pointer does to the document and the camera: tools, their gestures and their gizmos.
 * Nothing here needs a window.
 */
package dev.diorama.editor.tool;
