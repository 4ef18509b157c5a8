package dev.diorama.assets.web;

import dev.diorama.assets.model.Model;
import java.util.List;

/**
 * What {@link WebOptimizer} made of a model.
 *
 * @param model only to be written as glTF or a page, or given to {@link WebCosts}: its buffer views
 *     may be compressed
 * @param warnings sentences about what is not as it was, to be shown before writing
 */
public record OptimizedModel(Model model, List<String> warnings) {}
