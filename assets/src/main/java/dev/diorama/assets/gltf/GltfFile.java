package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A model, and what was learnt by reading it.
 *
 * @param warnings sentences that name the file
 * @param imageFiles by image id, where the images that are files of their own were found
 * @param sources the model's file, then all others that went into it, such as buffers. An image
 *     that it holds as it is counts only among {@code imageFiles}.
 */
public record GltfFile(
    Model model, List<String> warnings, Map<Integer, Path> imageFiles, Map<Path, Blob> sources) {}
