/** Works out the spots where a scatter's instances stand. It changes no document. */
package dev.diorama.editor.scatter;
