package dev.diorama.render.vk;

import java.util.ArrayList;
import java.util.List;

/** The messages of the validation layer and of the leak check. Any thread may call it. */
public final class ValidationLog {
  private static final List<String> MESSAGES = new ArrayList<>();

  private ValidationLog() {}

  static synchronized void add(String message) {
    System.getLogger("dev.diorama.render").log(System.Logger.Level.WARNING, message);
    MESSAGES.add(message);
  }

  public static synchronized List<String> take() {
    List<String> taken = List.copyOf(MESSAGES);
    MESSAGES.clear();
    return taken;
  }
}
