package dev.diorama.editor.ui;

import dev.diorama.assets.Refusal;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.HostServices;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX. A desktop knows the windows by this class's name, which the menu entry gives. */
public final class Diorama extends Application {
  private static final CompletableFuture<HostServices> STARTED = new CompletableFuture<>();

  public Diorama() {}

  /** Returns once JavaFX runs, or refuses. It can be tried only once. */
  static void startJavaFx() {
    Platform.setImplicitExit(false);
    Thread.ofPlatform()
        .name("JavaFX starter")
        .daemon()
        .uncaughtExceptionHandler((_, failure) -> STARTED.completeExceptionally(explained(failure)))
        .start(() -> launch(Diorama.class));
    STARTED.join();
  }

  @Override
  public void start(Stage unused) {
    STARTED.complete(getHostServices());
  }

  /** Opens a file in the program that the desktop has for it. */
  static void showDocument(Path file) {
    browse(file.toUri());
  }

  /** The same for an address, which a browser opens. */
  static void browse(URI address) {
    var _ = STARTED.thenAccept(host -> host.showDocument(address.toString()));
  }

  private static Throwable explained(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(
            it -> it instanceof UnsupportedOperationException || it instanceof UnsatisfiedLinkError)
        .findFirst()
        .<Throwable>map(cause ->
            new Refusal(
                "The window cannot open (%s). Start Diorama on a desktop that has GTK 3 and X11 or XWayland. Without a display, render, export and info still work."
                    .formatted(cause.getMessage()),
                failure))
        .orElse(failure);
  }
}
