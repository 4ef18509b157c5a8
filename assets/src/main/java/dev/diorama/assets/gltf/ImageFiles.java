package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Gives each image its bytes. One that cannot be had is left without, and warned of. */
final class ImageFiles {
  private final ExternalResources resources;
  private final Consumer<String> warn;
  private final Map<Integer, Path> files = new HashMap<>();
  private final BitSet views = new BitSet();

  ImageFiles(ExternalResources resources, Consumer<String> warn) {
    this.resources = resources;
    this.warn = warn;
  }

  /** Where the images that were not embedded were found. */
  Map<Integer, Path> files() {
    return files;
  }

  void read(JsonCursor root, ModelEditor into) {
    Model before = into.build();
    for (JsonCursor image : Kind.IMAGE.in(root).elements()) {
      into.add(Kind.IMAGE, read(image, before));
    }
    // An image's bytes are to be held once, so that none stay behind when it is unloaded.
    for (JsonCursor accessor : Kind.ACCESSOR.in(root).elements()) {
      References.check(Kind.ACCESSOR, accessor, before);
      References.forEach(Kind.ACCESSOR, accessor.object(), (_, view) -> views.clear(view));
    }
    views.stream().forEach(view -> into.set(Kind.VIEW, view, null));
  }

  private Entry read(JsonCursor image, Model model) {
    JsonObject json = image.object().without("bufferView");
    JsonCursor uri = image.get("uri");
    if (!uri.exists()) {
      int view = image.get("bufferView").index(model.size(Kind.VIEW), Kind.VIEW.plural());
      views.set(view);
      return new Entry(json.without("uri"), model.view(view).bytes());
    }
    if (ExternalResources.isEmbedded(uri.text())) {
      return new Entry(json.without("uri"), ExternalResources.embedded(uri));
    }
    return new Entry(
        json.with("uri", FileSearch.portable(uri.text())),
        load(uri, (Integer) image.step()).orElse(null));
  }

  private Optional<Blob> load(JsonCursor uri, int image) {
    Optional<Path> file = resources.locate(uri);
    String problem = "and there is no such file";
    if (file.isPresent()) {
      try {
        Blob header = resources.header(file.get(), uri);
        if (ImageFormat.of(header).isPresent()) {
          files.put(image, file.get());
          return Optional.of(resources.load(file.get()));
        }
        problem = FileSignature.unfetched(header).orElse("which is not an image");
      } catch (IOException _) {
        problem = "which cannot be read";
      }
    }
    warn.accept("%s is \"%s\", %s.".formatted(uri, uri.text(), problem));
    return Optional.empty();
  }
}
