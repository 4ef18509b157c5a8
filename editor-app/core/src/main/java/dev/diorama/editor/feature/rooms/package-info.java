/**
 * Rooms: a recipe that turns a plan of cells and edges into a kit's floors, walls, corners and
 * stairs.
 */
@NullMarked
package dev.diorama.editor.feature.rooms;

import org.jspecify.annotations.NullMarked;
