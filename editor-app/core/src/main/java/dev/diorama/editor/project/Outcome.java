package dev.diorama.editor.project;

import java.util.List;

/** The result of work on files, and sentences about what did not go as it should. */
public record Outcome<T>(T value, List<String> warnings) {}
