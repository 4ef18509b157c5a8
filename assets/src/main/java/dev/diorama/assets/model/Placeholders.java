package dev.diorama.assets.model;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import java.util.EnumMap;
import java.util.Map;

/**
 * The least entries that are valid, for rows that must keep their place although their content is
 * gone. What they refer to is appended to the model once.
 */
final class Placeholders {
  private static final String SCALAR =
      "{'componentType':5126,'count':1,'type':'SCALAR','min':[0],'max':[0]}";
  private static final String POINT =
      "{'componentType':5126,'count':1,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}";

  private final ModelEditor model;
  private final Map<Kind, Entry> entries = new EnumMap<>(Kind.class);

  private Placeholders(ModelEditor model) {
    this.model = model;
  }

  /** Fills every vacant row but those of buffer views, which the writer fills. */
  static void fill(ModelEditor model) {
    Placeholders placeholders = new Placeholders(model);
    for (Kind kind : Kind.TABLES) {
      for (int id = 0; kind != Kind.VIEW && id < model.size(kind); id++) {
        if (model.get(kind, id) == null) {
          model.set(kind, id, placeholders.entries.computeIfAbsent(kind, placeholders::make));
        }
      }
    }
  }

  private Entry make(Kind kind) {
    return switch (kind) {
      case IMAGE -> new Entry(JsonObject.EMPTY, Images.encodePng(new Pixels(1, 1, new byte[4])));
      case ACCESSOR -> entry(SCALAR);
      // Godot refuses a texture without an image.
      case TEXTURE -> entry("{'source':" + model.add(Kind.IMAGE, make(Kind.IMAGE)) + "}");
      case MESH ->
          entry("{'primitives':[{'mode':0,'attributes':{'POSITION':" + accessor(POINT) + "}}]}");
      case CAMERA -> entry("{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
      case LIGHT -> entry("{'type':'point','intensity':0}");
      case VARIANT -> entry("{'name':''}");
      case SKIN -> entry("{'joints':[" + model.nodes().add() + "]}");
      // An animation needs a channel, but a channel needs no node.
      case ANIMATION ->
          entry(
              "{'channels':[{'sampler':0,'target':{'path':'translation'}}],'samplers':[{'input':"
                  + accessor(SCALAR)
                  + ",'output':"
                  + accessor(POINT)
                  + "}]}");
      case IMPLICIT_SHAPE, COLLISION_SHAPE, OMI_SHAPE, OMI_COLLIDER ->
          entry("{'type':'box','box':{}}");
      case AUDIO_EMITTER, DRAFT_AUDIO_EMITTER -> entry("{'type':'global'}");
      default -> new Entry(JsonObject.EMPTY);
    };
  }

  private int accessor(String json) {
    return model.add(Kind.ACCESSOR, entry(json));
  }

  private static Entry entry(String json) {
    return new Entry((JsonObject) JsonText.parse(Blob.of(json.replace('\'', '"'))));
  }
}
