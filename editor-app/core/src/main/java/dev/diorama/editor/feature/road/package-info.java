/**
 * What is built along a curve and shapes the terrain under it: roads and lakes, with their tool.
 */
package dev.diorama.editor.feature.road;
