/** The sun, the sky, lights and cameras. */
package dev.diorama.editor.feature.lighting;
