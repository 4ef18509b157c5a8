/**
 * What a game reads from a node's {@code extras}: properties, markers, volumes and collision, with
 * the defaults that copies follow.
 */
package dev.diorama.editor.gameplay;
