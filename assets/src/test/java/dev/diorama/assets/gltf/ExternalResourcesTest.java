package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a model's URIs are followed, and where they may not lead. */
class ExternalResourcesTest {
  private static final Blob PNG = Images.encodePng(Sketch.QUARTERS);

  @TempDir Path top;

  private Path put(String relative, Blob bytes) throws IOException {
    Path file = top.resolve(relative).normalize();
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes.toArray());
  }

  private Path model(String members) throws IOException {
    return new Sketch()
        .write(Files.createDirectories(top.resolve("kit/models")).resolve("m.GLTF"), members);
  }

  private Path withImage(String uri) throws IOException {
    return model("'images':[{'uri':%s}]".formatted(JsonText.write(Json.of(uri))));
  }

  private Path withBuffer(String uri) throws IOException {
    return model(
        "'buffers':[{'uri':'%s'}],'bufferViews':[{'buffer':0,'byteLength':4}]".formatted(uri));
  }

  private static GltfFile read(Path file) {
    return GltfReader.read(file, ReadAccess.STRICT, Progress.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tex/wall.png       | tex\\wall.png
          tex/wall.png       | ./TEX/Wall.PNG
          tex/wall.png       | tex%5Cwall.png
          old wall.png       | old wall.png
          old wall.png       | old%20wall.png
          a+b.png            | a+b.png
          no#1.png           | no#1.png
          100%.png           | 100%.png
          a%20b.png          | a%20b.png
          café.png           | café.png
          café.png           | caf%C3%A9.png
          café.png           | cafe%CC%81.png
          wall.jpg           | wall.jpg
          ../textures/a.png  | ../textures/a.png
          tex/wall.png       | C:\\Users\\ann\\kit\\tex\\wall.png
          wall.png           | /home/ann/wall.png
          wall.png           | file:///C:/Users/ann/wall.png
          wall.png           | \\\\server\\share\\wall.png
          """)
  void anImageIsFoundHoweverItsUriIsSpelled(String onDisk, String uri) throws IOException {
    put("kit/models/" + onDisk, PNG);
    GltfFile file = read(withImage(uri));
    assertThat(file.warnings()).isEmpty();
    assertThat(file.model().image(0).bytes()).isEqualTo(PNG);
    assertThat(file.model().image(0).uri()).doesNotContain("ann", "server");
  }

  @Test
  void aByteOrderMarkChangesNothing() throws IOException {
    Path clean = Sketch.courtyard(top);
    Path marked =
        Files.writeString(
            top.resolve("marked.gltf"), "\uFEFF" + Files.readString(clean).replace("\n", "\r\n"));
    Triangles.of(Sketch.read(marked)).assertSameAs(Triangles.of(Sketch.read(clean)), 0);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aNameThatCouldMeanTwoFilesIsRefused() throws IOException {
    put("kit/models/Wall.png", PNG);
    put("kit/models/WALL.png", PNG);
    Path model = withImage("wall.png");
    assertThatThrownBy(() -> read(model)).hasMessageContaining("WALL.png or Wall.png");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anotherPlaceIsReadOnlyOnceItIsAllowed() throws IOException {
    Path outside = put("private/photo.png", PNG);
    put("private/data.bin", PNG);
    Files.createSymbolicLink(
        Files.createDirectories(top.resolve("kit/models")).resolve("link.png"), outside);
    for (String uri : List.of("../../private/photo.png", outside.toString(), "link.png")) {
      Path model = withImage(uri);
      assertThatThrownBy(() -> read(model))
          .isInstanceOf(Refusal.class)
          .hasMessageContainingAll("images[0].uri", "outside its folder");
      ReadAccess allowed = ReadAccess.STRICT.allowing(outside.getParent());
      assertThat(GltfReader.read(model, allowed, Progress.NONE).model().image(0).bytes())
          .isEqualTo(PNG);
    }
    Path model = withBuffer("../../private/data.bin");
    assertThatThrownBy(() -> read(model)).hasMessageContaining("outside its folder");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void whatIsNeitherAnImageNorABufferIsNeverRead() throws IOException {
    Path notes =
        put("kit/models/notes.png", Blob.of("my own notes, which are no image".getBytes(UTF_8)));
    GltfFile file = read(withImage("notes.png"));
    assertThat(file.model().image(0).bytes()).isNull();
    assertThat(file.warnings()).singleElement().asString().contains("not an image");
    Files.createSymbolicLink(notes.resolveSibling("link.bin"), notes);
    for (String uri : List.of("notes.png", "link.bin")) {
      Path model = withBuffer(uri);
      assertThatThrownBy(() -> read(model)).hasMessageContaining("a buffer must be");
    }
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @DisabledOnOs(OS.WINDOWS)
  void aPipeCountsAsMissingRatherThanBeingWaitedOn() throws IOException {
    Path model = withImage("pipe.png");
    ExternalTool.onPath("mkfifo").run(model.resolveSibling("pipe.png"));
    assertThat(read(model).warnings()).singleElement().asString().contains("no such file");
  }

  @Test
  void aWebAddressIsKeptAndNotFetched() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String uri = "http://localhost:" + server.getLocalPort() + "/wall.png";
      assertThat(read(withImage(uri)).model().image(0)).isEqualTo(new Image("wall.png", uri, null));
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void theHomeFolderIsNotOpenToAModelJustBelowIt() throws IOException {
    put("kit/photo.png", PNG);
    Path model = withImage("../photo.png");
    String home = System.setProperty("user.home", top.resolve("kit").toString());
    try {
      assertThatThrownBy(() -> read(model)).hasMessageContaining("outside its folder");
    } finally {
      System.setProperty("user.home", home);
    }
  }
}
