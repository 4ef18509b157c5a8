package dev.diorama.assets.gltf;

import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A model, and what was learnt by reading it.
 *
 * @param warnings sentences that name the file
 * @param imageFiles by image id, where the images that are files of their own were found
 * @param sideFiles every other file that was read, images and buffers
 */
public record GltfFile(
    Model model, List<String> warnings, Map<Integer, Path> imageFiles, Set<Path> sideFiles) {}
