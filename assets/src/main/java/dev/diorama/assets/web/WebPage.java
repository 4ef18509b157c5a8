package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a page that shows a model with three.js, and beside it all that the page loads. Those
 * files have hashes in their names, so the page's import map says where each one is, under the name
 * that three.js's own modules ask for.
 */
public final class WebPage {

  /**
   * One of our modules, or a file of three.js, which the build unpacks beside this class; and what
   * it is imported as.
   */
  private record Script(String specifier, String path) {
    static Script addon(String prefix, String path) {
      return new Script(prefix + path, "three/examples/jsm/" + path);
    }

    Blob bytes() {
      return path.startsWith("three/") ? resource(path) : ScriptBundle.of(path);
    }
  }

  /** A page of Diorama 0.2.0 imports these too. */
  private static final List<String> FORMER_SPECIFIERS =
      List.of(
          "three/addons/controls/OrbitControls.js", "three/addons/environments/RoomEnvironment.js");

  private static final List<Script> VIEWER =
      List.of(
          new Script("three", "three/build/three.module.min.js"),
          new Script("./three.core.min.js", "three/build/three.core.min.js"),
          new Script("diorama", "module/diorama.js"),
          new Script("diorama/viewer.js", "viewer/viewer.js"),
          Script.addon("three/addons/", "libs/meshopt_decoder.module.js"),
          Script.addon("three/addons/", "loaders/GLTFLoader.js"),
          Script.addon("../", "utils/BufferGeometryUtils.js"));

  private static final List<Script> KTX2 =
      List.of(
          Script.addon("three/addons/", "loaders/KTX2Loader.js"),
          Script.addon("three/addons/", "libs/basis/basis_transcoder.js"),
          Script.addon("three/addons/", "libs/basis/basis_transcoder.wasm"),
          Script.addon("../", "libs/ktx-parse.module.js"),
          Script.addon("../", "libs/zstddec.module.js"),
          Script.addon("../", "math/ColorSpaces.js"),
          Script.addon("../", "utils/WorkerPool.js"));

  private WebPage() {}

  /** The model's costs, with the page and its scripts in the download. */
  public static WebCosts costs(Model source) {
    Model model = ThreeJsCompatibility.apply(source, Progress.NONE);
    long scripts = scripts(model).stream().mapToLong(script -> script.bytes().size()).sum();
    return WebCosts.of(model).plusDownload(scripts + resource("page.html").size());
  }

  /**
   * Writes the page to an HTML file, making its folder if need be. Edits to a page that is there
   * are kept.
   */
  public static void write(Model source, Path file, String title, Progress progress) {
    Model model = ThreeJsCompatibility.apply(source, progress.part(0, 0.2));
    GltfWriter.Binary glb = GltfWriter.glb(model);
    glb.checkSize(file);
    progress.reached(0.3);
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
    } catch (IOException e) {
      throw Refusal.cannot("write", file, e);
    }
    SideFiles.write(
        file,
        sideFiles -> {
          Map<String, String> imports = new LinkedHashMap<>();
          scripts(model)
              .forEach(script ->
                  imports.put(script.specifier(), add(script.path(), script.bytes(), sideFiles)));
          PageText text =
              new PageText(
                  title,
                  imports,
                  add("licences.txt", licences(), sideFiles),
                  sideFiles.add("scene", "glb", glb::writeTo),
                  glb.size(),
                  hasKtx2(model));
          Blob existing = Files.isRegularFile(file) ? Blob.read(file) : Blob.of("");
          Blob page = Refusal.withContext(file, () -> text.over(existing));
          PageText.sideFiles(page).forEach(sideFiles::keep);
          progress.reached(1);
          return page::writeTo;
        });
  }

  /** What every script that a page may need is imported as. */
  static Stream<String> specifiers() {
    return Stream.concat(
        Stream.of(VIEWER, KTX2).flatMap(List::stream).map(Script::specifier),
        FORMER_SPECIFIERS.stream());
  }

  private static String add(String path, Blob bytes, SideFiles sideFiles) {
    Path name = Path.of(path);
    return sideFiles.add(FileNames.stem(name), FileNames.suffix(name), bytes);
  }

  private static List<Script> scripts(Model model) {
    return hasKtx2(model) ? Stream.concat(VIEWER.stream(), KTX2.stream()).toList() : VIEWER;
  }

  private static boolean hasKtx2(Model model) {
    return model
        .table(Kind.IMAGE)
        .ids()
        .mapToObj(id -> model.image(id).bytes())
        .anyMatch(bytes -> bytes != null && Images.isBasis(bytes));
  }

  private static Blob licences() {
    return Blob.of(
        Stream.of("notices.txt", "three/LICENSE", "apache/LICENSE")
            .map(name -> resource(name).text())
            .collect(Collectors.joining("\n\n")));
  }

  static Blob resource(String name) {
    try (InputStream in = Objects.requireNonNull(WebPage.class.getResourceAsStream(name), name)) {
      return Blob.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
