/**
 * Makes a model small and quick for a web page, says what it will cost there, and writes such a
 * page. Start at {@link dev.diorama.assets.web.WebOptimizer}.
 */
package dev.diorama.assets.web;
