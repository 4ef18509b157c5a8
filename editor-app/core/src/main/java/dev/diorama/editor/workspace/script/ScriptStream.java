package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a {@link ScriptSession} over lines of UTF-8, until they end. Empty lines are passed over.
 */
public final class ScriptStream {
  private ScriptStream() {}

  /**
   * Returns a sentence for each command that was refused. The answers are flushed whenever the
   * script may be waiting.
   */
  public static List<String> run(ScriptSession session, InputStream commands, Writer answers)
      throws IOException {
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(commands, StandardCharsets.UTF_8), 1 << 16);
    List<String> errors = new ArrayList<>();
    int number = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      number++;
      if (!line.isBlank()) {
        JsonObject answer = session.answer(line);
        answers.append(JsonText.write(answer)).append('\n');
        if (answer.has("error")) {
          errors.add("Line %d: %s".formatted(number, answer.text("error")));
        }
      }
      if (!lines.ready()) {
        answers.flush();
      }
    }
    answers.flush();
    try {
      session.finish();
    } catch (Refusal e) {
      errors.add("After line %d: %s".formatted(number, e.getMessage()));
    }
    return errors;
  }
}
