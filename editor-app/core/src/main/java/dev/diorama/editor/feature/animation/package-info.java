/** Playing clips, and particle emitters. */
package dev.diorama.editor.feature.animation;
