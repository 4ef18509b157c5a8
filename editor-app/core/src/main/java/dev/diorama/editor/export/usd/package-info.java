/** USDZ. */
package dev.diorama.editor.export.usd;
