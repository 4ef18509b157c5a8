package dev.diorama.editor.ui.common;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.decal.Decal;
import dev.diorama.editor.feature.decal.Lettering;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.road.Lake;
import dev.diorama.editor.feature.road.Road;
import dev.diorama.editor.feature.rooms.RoomsRecipe;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.table.TableRecipe;
import dev.diorama.editor.feature.terrain.Terrain;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The icon of each kind of node, for the tree, the inspector, the menus and the viewport. */
public final class NodeIcons {
  private NodeIcons() {}

  public static Ikon of(Document document, int node) {
    Nodes nodes = document.nodes();
    if (nodes.mesh(node) >= 0) {
      return Feather.BOX;
    }
    Optional<Ikon> pin = ofPin(document, node);
    if (pin.isPresent()) {
      return pin.get();
    }
    if (Recipes.RESULTS.has(document, node)) {
      return ofRecipe(Recipes.of(document, node));
    }
    if (document.template(node) >= 0 && nodes.parent(document.template(node)) < 0) {
      return document.prefabs().original(node) >= 0 ? Feather.LAYERS : Feather.PACKAGE;
    }
    return nodes.children(node).isEmpty() ? Feather.CROSSHAIR : Feather.FOLDER;
  }

  /** Mostly the icon of the tool that makes it. */
  private static Ikon ofRecipe(@Nullable Recipe recipe) {
    return switch (recipe) {
      case Terrain _ -> Material2OutlinedMZ.TERRAIN;
      case Road _ -> Material2OutlinedAL.EDIT_ROAD;
      case Lake _ -> Material2OutlinedMZ.WAVES;
      case RoomsRecipe _ -> Material2OutlinedMZ.MEETING_ROOM;
      case Lettering _ -> Material2OutlinedMZ.TEXT_FIELDS;
      case Decal _ -> Feather.IMAGE;
      case TableRecipe _ -> Feather.LIST;
      case Scattering scatter when scatter.layout() instanceof ScatterLayout.Along ->
          Material2OutlinedAL.FENCE;
      case Scattering scatter when !scatter.isSurface() -> Material2OutlinedAL.GRASS;
      case null, default -> Feather.GRID;
    };
  }

  /** Empty unless the node is a light, a camera, an emitter, a marker or a volume. */
  public static Optional<Ikon> ofPin(Document document, int node) {
    JsonObject json = document.nodes().rest(node);
    if (Light.idIn(json) >= 0) {
      return Optional.of(
          ofLight(Light.of(document.model().field(Kind.LIGHT, Light.idIn(json))).type()));
    }
    if (document.nodes().link(node, "camera") >= 0) {
      return Optional.of(Feather.VIDEO);
    }
    if (Emitter.in(JsonCursor.of("", json)).exists()) {
      return Optional.of(Feather.WIND);
    }
    return Stream.of(Role.values())
        .filter(role -> role.isOf(json))
        .findFirst()
        .map(NodeIcons::ofRole);
  }

  public static Ikon ofRole(Role role) {
    return role == Role.MARKER ? Feather.MAP_PIN : Feather.CODESANDBOX;
  }

  public static Ikon ofLight(Light.Type type) {
    return switch (type) {
      case POINT -> Feather.SUN;
      case SPOT -> Feather.TRIANGLE;
      case DIRECTIONAL -> Feather.SUNSET;
      case AREA -> Feather.SQUARE;
    };
  }
}
