/**
 * Baked light as a project keeps it: what it belongs to, and whether it is out of date. The baking
 * itself needs the renderer, and is in the viewport's module.
 */
package dev.diorama.editor.feature.bake;
