package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Khronos's glTF validator. */
public final class Validator {
  private static final String SCRIPT =
      """
      import { readFile } from 'node:fs/promises';
      import { dirname, resolve } from 'node:path';
      import validator from 'gltf-validator';
      for (const file of process.argv.slice(1)) {
        const externalResourceFunction = uri => readFile(resolve(dirname(file), decodeURIComponent(uri)));
        const report = await validator.validateBytes(await readFile(file), { externalResourceFunction });
        for (const { severity, code, pointer, message } of report.issues.messages) {
          if (severity === 0) console.log(`${file}: ${code} at ${pointer}: ${message}`);
        }
      }
      """;

  private Validator() {}

  /** Starting the validator takes longer than a small file does, so give it many at once. */
  public static void assertValid(Path... files) {
    assertThat(errors(files)).as("the validator's errors").isEmpty();
  }

  /** One line for each error, as {@code FILE: CODE at POINTER: MESSAGE}. */
  public static List<String> errors(Path... files) {
    Object[] absolute = Arrays.stream(files).map(Path::toAbsolutePath).toArray();
    return ExternalTool.node(SCRIPT).run(absolute).lines().toList();
  }
}
