package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.Blob;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The settings of a procedural group. The rows that they refer to are its inputs. */
public interface Recipe {
  /**
   * A region of the results, which is made again only when its inputs differ.
   *
   * @param inputs a hash of all that its instances depend on
   * @param maker is given the region as it was last made, if it was, and may keep what still holds
   */
  record Plan(long id, long inputs, Function<@Nullable Region, List<Instance>> maker) {
    public Plan(long id, long inputs, Supplier<List<Instance>> instances) {
      this(id, inputs, _ -> instances.get());
    }
  }

  /** One that holds a file's content, and follows the file. */
  interface OfFile extends Recipe {
    /**
     * Gives the node's recipe this content, and notes its source; or refuses it by the file's name.
     */
    void reload(Draft draft, int node, Path file, Blob content);
  }

  /**
   * Its regions; nothing if the results are to stay as they are, as when all its surfaces are gone.
   */
  Optional<List<Plan>> plan(Draft draft, int root);

  /**
   * Whether its regions can be made on all cores at once. Its makers must then leave the draft
   * alone.
   */
  default boolean hasThreadSafePlans() {
    return false;
  }

  /** Whether tools put things on its instances. A forest would grow on its own treetops. */
  default boolean isSurface() {
    return true;
  }

  /**
   * Nodes whose own state it reads, though its settings do not name them. Their results it must not
   * read.
   */
  default IntStream watched(Document document, int root) {
    return IntStream.empty();
  }

  /**
   * For one that {@link #isOnePiece}: changes what is no recipe's result, at the end of an edit
   * that reaches it and before any results are made.
   */
  default void adjust(Document before, Draft draft, int root) {}

  /** Whether its instances are only the pieces of one thing, such as a terrain's chunks. */
  default boolean isOnePiece() {
    return false;
  }

  /**
   * Whether it is set down whole like a model, as a sign or a house is, and so rises and falls with
   * the ground.
   */
  default boolean standsOnGround() {
    return isOnePiece();
  }

  /**
   * The fields that say what it shows at a point of the world, if a look on one of its pieces would
   * not do.
   */
  default List<Field<?>> surfaceFields(
      World world, int root, Vector3dc point, EditContext context) {
    return List.of();
  }

  /** The components besides its own that mean nothing without it. */
  default List<Component<?>> ownState() {
    return List.of();
  }
}
