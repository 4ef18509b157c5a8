/** What a merge could not decide: both sides, kept in the project until the user chooses. */
package dev.diorama.editor.feature.conflict;
