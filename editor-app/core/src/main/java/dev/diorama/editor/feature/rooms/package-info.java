/**
 * Rooms: a recipe that turns a plan of cells and edges into a kit's floors, walls, corners and
 * stairs.
 */
package dev.diorama.editor.feature.rooms;
