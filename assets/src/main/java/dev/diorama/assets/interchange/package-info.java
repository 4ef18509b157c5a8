/** What the writers of formats that hold less than glTF have in common. */
package dev.diorama.assets.interchange;
