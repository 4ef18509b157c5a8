/** Export presets, as the project holds them. */
package dev.diorama.editor.feature.preset;
