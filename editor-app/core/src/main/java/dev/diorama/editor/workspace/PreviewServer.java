package dev.diorama.editor.workspace;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.export.PreparedExport;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves one exported page to the user's browser. It listens on the loopback address alone, holds
 * the page's files in memory and reads no other, and answers only under a path that cannot be
 * guessed. Any thread may call it.
 */
final class PreviewServer implements AutoCloseable {
  private static final String PAGE = "index.html";
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript",
          "wasm", "application/wasm",
          "txt", "text/plain; charset=utf-8");

  /** Chosen when the server starts, since secure random numbers take a while to set up. */
  private volatile String prefix = "";

  private volatile Map<String, Blob> files = Map.of();
  private @Nullable HttpServer server;

  /**
   * Serves this page in place of the last, at the same address. It is titled as if its folder had
   * this name.
   */
  URI show(PreparedExport page, String name, Progress progress) {
    try {
      // Written outside the lock, so that closing never waits for a large scene.
      return serve(written(page, name, progress));
    } catch (IOException e) {
      throw new Refusal("The preview cannot be served: %s.".formatted(e.getMessage()), e);
    }
  }

  private synchronized URI serve(Map<String, Blob> page) throws IOException {
    files = page;
    if (server == null) {
      prefix = "/" + UUID.randomUUID() + "/";
      HttpServer made =
          HttpServer.create(
              new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::answer);
      made.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
      // The server's thread is a daemon only if the thread that starts it is one.
      CompletableFuture.runAsync(made::start, Thread.ofPlatform().daemon()::start).join();
      server = made;
    }
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + prefix + PAGE);
  }

  private static Map<String, Blob> written(PreparedExport page, String name, Progress progress)
      throws IOException {
    Path temporary = Files.createTempDirectory("diorama-preview");
    try {
      Path folder = temporary.resolve(name.matches("\\.*") ? "preview" : name);
      page.write(folder.resolve(PAGE), progress);
      try (Stream<Path> all = Files.list(folder)) {
        return all.collect(Collectors.toMap(FileNames::name, Blob::read));
      }
    } finally {
      try (Stream<Path> all = Files.walk(temporary)) {
        for (Path file : all.toList().reversed()) {
          Files.delete(file);
        }
      }
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
      Blob file =
          path.startsWith(prefix) && exchange.getRequestMethod().equals("GET")
              ? files.get(path.substring(prefix.length()))
              : null;
      if (file == null) {
        exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
        return;
      }
      exchange
          .getResponseHeaders()
          .set(
              "Content-Type",
              TYPES.getOrDefault(FileNames.suffix(Path.of(path)), "application/octet-stream"));
      exchange.getResponseHeaders().set("Cache-Control", "no-store");
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, file.size());
      file.writeTo(exchange.getResponseBody());
    }
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      server.stop(0);
    }
    server = null;
    files = Map.of();
  }
}
