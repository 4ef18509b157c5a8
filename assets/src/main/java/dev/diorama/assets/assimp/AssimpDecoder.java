package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.process.IsolatedDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.Assimp;

/**
 * Runs Assimp. It takes a model's bytes and its {@link ImportRequest}. It gives a {@code .glb}
 * whose materials are {@link SourceMaterial}s, the warnings one to a line, and then a name and the
 * bytes for each embedded image.
 */
final class AssimpDecoder implements IsolatedDecoder {
  private static final String BAD_INDEX = "an index leads nowhere";

  /**
   * Smoothing groups do not reach us, so an edge that is sharper than this many degrees stays hard.
   */
  private static final float CREASE_ANGLE = 66;

  @Override
  public List<Blob> decode(List<Blob> input) {
    ImportRequest request = ImportRequest.of(input.getLast());
    if (request.format() == SourceFormat.PLY) {
      PlyLength.check(input.getFirst());
    }
    return convert(input.getFirst(), request, true)
        .or(() -> convert(input.getFirst(), request, false))
        .orElseThrow();
  }

  /**
   * Assimp links bones and clips to nodes by name. A Collada node has both a readable name and a
   * unique id, so this is empty if the names are ambiguous, and the caller tries again by ids.
   */
  private static Optional<List<Blob>> convert(Blob file, ImportRequest request, boolean byNames) {
    AIScene scene = triangulated(importScene(file, request, byNames), request);
    try {
      SceneConverter converter = new SceneConverter(scene, request);
      Model model = converter.convert();
      if (byNames && request.format() == SourceFormat.COLLADA && converter.hasAmbiguousLinks()) {
        return Optional.empty();
      }
      ByteArrayOutputStream glb = new ByteArrayOutputStream();
      GltfWriter.glb(model).writeTo(glb);
      List<Blob> parts =
          new ArrayList<>(
              List.of(
                  Blob.of(glb.toByteArray()), Blob.of(String.join("\n", converter.warnings()))));
      for (AITexture image : AssimpValues.list(scene.mTextures(), AITexture::create)) {
        // Only formats that we do not read embed bare pixels, which have a height.
        parts.add(Blob.of(AssimpValues.text(image.mFilename())));
        parts.add(
            image.mHeight() == 0 && image.mWidth() > 0
                ? OffHeap.toBlob(image.pcDataCompressed())
                : Blob.of(""));
      }
      return Optional.of(parts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IndexOutOfBoundsException _) {
      throw Refusal.damaged(BAD_INDEX);
    } finally {
      Assimp.aiReleaseImport(scene);
    }
  }

  /**
   * The same scene, which is released if it is refused. Assimp's welding is not used, since it
   * overlooks weights and morph targets.
   */
  private static AIScene triangulated(AIScene scene, ImportRequest request) {
    // Only Assimp's PLY reader leaves its indices unchecked.
    if (request.format() == SourceFormat.PLY && !hasValidIndices(scene)) {
      Assimp.aiReleaseImport(scene);
      throw Refusal.damaged(BAD_INDEX);
    }
    int steps =
        Assimp.aiProcess_Triangulate
            | (request.format() == SourceFormat.OBJ ? Assimp.aiProcess_OptimizeMeshes : 0)
            | (request.smooth() ? Assimp.aiProcess_GenSmoothNormals : 0);
    return Optional.ofNullable(Assimp.aiApplyPostProcessing(scene, steps))
        .orElseThrow(() -> Refusal.damaged("its faces cannot be triangulated"));
  }

  private static boolean hasValidIndices(AIScene scene) {
    try {
      for (AIMesh mesh : AssimpValues.list(scene.mMeshes(), AIMesh::create)) {
        int vertices = mesh.mNumVertices();
        AssimpValues.forEachCorner(mesh, (_, vertex) -> Objects.checkIndex(vertex, vertices));
      }
      return true;
    } catch (IndexOutOfBoundsException _) {
      return false;
    }
  }

  private static AIScene importScene(Blob file, ImportRequest request, boolean byNames) {
    AIPropertyStore settings = Objects.requireNonNull(Assimp.aiCreatePropertyStore());
    try {
      Assimp.aiSetImportPropertyInteger(settings, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
      Assimp.aiSetImportPropertyInteger(
          settings, Assimp.AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1);
      Assimp.aiSetImportPropertyInteger(
          settings, Assimp.AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, byNames ? 1 : 0);
      Assimp.aiSetImportPropertyFloat(
          settings, Assimp.AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_ANGLE);
      AIScene scene = AssimpFileSystem.importScene(file, request.format().suffix(), settings);
      if (scene == null) {
        String cause =
            String.valueOf(Assimp.aiGetErrorString())
                .replace("model." + request.format().suffix(), "it")
                .replaceAll("[^ -~]+", " ")
                .strip();
        throw new Refusal(
            cause.contains("old format version")
                ? "it is an FBX file from before 2011, which cannot be read. Export it again in a newer version."
                : "it is damaged, or is no %s file (%.160s)."
                    .formatted(request.format().title(), cause.replaceAll("\\.$", "")));
      }
      return scene;
    } finally {
      Assimp.aiReleasePropertyStore(settings);
    }
  }
}
