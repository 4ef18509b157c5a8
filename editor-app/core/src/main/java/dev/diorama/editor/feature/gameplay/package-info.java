/** Properties, markers, volumes and collision, and the search that finds nodes by them. */
package dev.diorama.editor.feature.gameplay;
