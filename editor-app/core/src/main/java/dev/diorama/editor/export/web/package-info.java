/** glTF that is optimised for a page. */
package dev.diorama.editor.export.web;
