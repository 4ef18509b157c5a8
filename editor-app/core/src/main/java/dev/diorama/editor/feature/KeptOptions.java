package dev.diorama.editor.feature;

import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The tools' options that are saved from one run to the next, as lines of text. Those that depend
 * on the chosen models or belong to the document are left out.
 */
public final class KeptOptions {
  private final Map<String, ToolOption.Setting<?>> byName = new LinkedHashMap<>();

  /** An option that tools share is kept under the first of them. */
  KeptOptions(Map<Toolbox.ToolId, Tool> tools) {
    Set<OptionValue<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    tools.forEach((name, tool) -> {
      for (ToolOption option : tool.options()) {
        if (option instanceof ToolOption.Setting<?> setting
            && setting.value() instanceof OptionValue.Standalone<?> standalone
            && seen.add(standalone)) {
          byName.put(name + " " + option.name(), setting);
        }
      }
    });
  }

  public String text() {
    return byName.entrySet().stream()
        .map(each -> each.getKey() + "=" + each.getValue().value().get())
        .collect(Collectors.joining("\n"));
  }

  /** A line that names no option, or no value that it can have, is passed over. */
  public void restore(String text) {
    text.lines()
        .map(line -> line.split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> {
          switch (byName.get(parts[0])) {
            case ToolOption.Switch toggle -> toggle.value().set(Boolean.parseBoolean(parts[1]));
            case ToolOption.Amount amount when parts[1].matches("-?\\d+\\.\\d+(E-?\\d+)?") ->
                amount.set(Double.parseDouble(parts[1]));
            case ToolOption.Choice<?> choice -> choice.choose(parts[1]);
            case null, default -> {}
          }
        });
  }
}
