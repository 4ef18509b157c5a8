package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTextTest {
  @TempDir Path folder;
  private Path page;
  private Model first;
  private Model second;

  @BeforeEach
  void exportAPage() {
    page = folder.resolve("site/index.html");
    first = Sketch.read(Sketch.chain(folder, 1));
    second =
        Web.optimize(
                Web.gallery(folder, 8, _ -> "", _ -> ""),
                new WebOptimizer(true, 0, TextureCodec.KTX2, true))
            .model();
    export(first, page);
  }

  private static String export(Model model, Path file) {
    WebPage.write(model, file, "Café", Progress.NONE);
    return new String(Blob.read(file).toArray(), StandardCharsets.ISO_8859_1);
  }

  private String edit(UnaryOperator<String> change) throws IOException {
    String edited = change.apply(Files.readString(page, StandardCharsets.ISO_8859_1));
    Files.writeString(page, edited, StandardCharsets.ISO_8859_1);
    return edited;
  }

  private static List<String> named(Path page) {
    return PageText.sideFiles(Blob.read(page)).distinct().toList();
  }

  @Test
  void anEditedPageKeepsEveryByteButTheNamesOfWhatItLoadsExportAfterExport() throws IOException {
    String edited =
        edit(text ->
            text.replace("<nav>", "<h1>\u00e9 $1 {{model}}</h1><nav>").replace("\n", "\r\n"));
    Path fresh = folder.resolve("fresh/index.html");
    String wanted = export(second, fresh);
    assertThat(export(second, page))
        .contains("<h1>\u00e9 $1 {{model}}</h1>")
        .contains(
            wanted.lines().filter(line -> line.contains("const MODEL")).findFirst().orElseThrow());
    assertThat(named(page)).containsExactlyInAnyOrderElementsOf(named(fresh));
    assertThat(page.getParent().toFile().list())
        .containsExactlyInAnyOrder(fresh.getParent().toFile().list());

    assertThat(export(first, page).lines().filter(line -> !line.contains("\":\"./")))
        .containsExactlyElementsOf(
            edited.lines().filter(line -> !line.contains("\":\"./")).toList());
    assertThat(named(page)).allMatch(name -> Files.exists(page.resolveSibling(name)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<title>|<title>My ",
        "{\"three\"|{\"mine\":\"./mine-0123456789ab.js\",\"three\"",
        "= { url: '|= {url: './"
      })
  void theLeastEditCounts(String old, String changed) throws IOException {
    edit(text -> text.replace(old, changed));
    assertThat(export(Sketch.read(Sketch.chain(folder, 2)), page)).contains(changed);
  }

  @Test
  void aSecondModelThatTheUserAddedIsLeftAlone() throws IOException {
    Path other = page.resolveSibling("other.html");
    export(Sketch.read(Sketch.chain(folder, 3)), other);
    String added = named(other).getLast();
    Files.delete(other);
    edit(text -> "<a href='" + added + "'></a>" + text);
    assertThat(export(second, page)).startsWith("<a href='" + added);
    assertThat(page.resolveSibling(added)).hasExtension("glb").exists();
  }

  @Test
  void aPageThatNamesNoSceneIsRefusedAndNothingChanges() throws IOException {
    Path own =
        Files.writeString(
            Files.createDirectory(folder.resolve("own")).resolve("index.html"), "<h1>Mine</h1>");
    assertThatThrownBy(() -> export(first, own))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("index.html", "another name");
    assertThat(own).hasContent("<h1>Mine</h1>");
    assertThat(own.getParent().toFile().list()).hasSize(1);
  }
}
