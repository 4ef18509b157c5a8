package dev.diorama.editor.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.TestFront;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.PreparedExport;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewServerTest {
  private static HttpResponse<String> get(String address) throws IOException, InterruptedException {
    try (HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
      return client.send(
          HttpRequest.newBuilder(URI.create(address)).build(),
          HttpResponse.BodyHandlers.ofString());
    }
  }

  private static PreparedExport page(String title) {
    return PreparedExport.of(Model.EMPTY, ExportFormat.HTML, title, List.of());
  }

  @Test
  void itServesTheNewestPageOnTheLoopbackAddressAndNothingElse() throws Exception {
    URI address;
    try (PreviewServer server = new PreviewServer()) {
      address = server.show(page("first"), "level", Progress.NONE);
      assertThat(server.show(page(""), "level", Progress.NONE))
          .isEqualTo(address)
          .hasHost("127.0.0.1");
      String html = get(address + "?camera=hall").body();
      assertThat(html).contains("<title>level</title>");
      String script =
          Pattern.compile("viewer-\\w+\\.js")
              .matcher(html)
              .results()
              .findFirst()
              .orElseThrow()
              .group();
      assertThat(get(address.resolve(script).toString()).headers().firstValue("Content-Type"))
          .contains("text/javascript");
      for (String other :
          List.of(
              address.resolve("/index.html").toString(),
              address.resolve(".").toString(),
              address.resolve(".") + "../level/index.html")) {
        assertThat(get(other).statusCode()).as(other).isEqualTo(404);
      }
    }
    assertThatThrownBy(() -> get(address.toString())).isInstanceOf(ConnectException.class);
  }

  @Test
  void itStopsWhenItsWorkspaceIsClosed(@TempDir Path home) throws Exception {
    List<URI> addresses = new ArrayList<>();
    try (TestFront front = new TestFront(home)) {
      front
          .workspace
          .exports()
          .preview(
              new Export(front.document(), Ids.EMPTY, ExportFormat.HTML, ExportOptions.PLAIN),
              addresses::add);
      front.await();
      assertThat(get(addresses.getFirst().toString()).statusCode()).isEqualTo(200);
    }
    assertThatThrownBy(() -> get(addresses.getFirst().toString()))
        .isInstanceOf(ConnectException.class);
  }
}
