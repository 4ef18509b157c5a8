/** Image files and their pixels. Files stay encoded until something needs to see them. */
package dev.diorama.assets.image;
