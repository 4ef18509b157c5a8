package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.scatter.HashRandom;
import dev.diorama.editor.scatter.ScatterPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Puts one scatter's instances on their spots, each with its model, turn, scale and look. */
final class Planting {
  private static final int MODEL = 0;
  private static final int TURN = 1;
  private static final int SCALE = 2;
  private static final int IMAGE = 3;

  /** A model that takes the rolls up to {@code share}, from where the one before it leaves off. */
  private record Share(LibraryModel model, double share) {}

  private record Dressed(int template, int image) {}

  private final Draft draft;
  private final Document document;
  private final Nodes nodes;
  private final Scatter scatter;
  private final int root;
  private final Copier copier;
  private final List<Share> shares = new ArrayList<>();
  private final Map<Dressed, Look> looks = new HashMap<>();
  private final @Nullable GalleryFit hanging;

  Planting(Draft draft, Scatter scatter, int root) {
    this.draft = draft;
    this.document = draft.before();
    this.nodes = document.nodes();
    this.scatter = scatter;
    this.root = root;
    copier = new Copier(draft, document);
    hanging = scatter.gallery() == null ? null : new GalleryFit(draft, scatter.gallery());
    for (Scatter.Choice choice : scatter.models()) {
      double before = shares.isEmpty() ? 0 : shares.getLast().share();
      document
          .library()
          .model(choice.model())
          .filter(_ -> choice.weight() > 0)
          .ifPresent(model -> shares.add(new Share(model, before + choice.weight())));
    }
    if (shares.isEmpty()) {
      throw new Refusal("A scatter needs a model from the library, with a weight above zero.");
    }
  }

  /** {@code existing} is the instance that stood for this spot until now, or -1. */
  void plant(ScatterPoint spot, int existing) {
    HashRandom dice = new HashRandom(scatter.seed()).of(spot.key());
    LibraryModel model = choose(dice.roll(MODEL));
    boolean kept = existing >= 0 && document.template(existing) == model.root();
    if (!kept && existing >= 0) {
      retire(existing);
    }
    int node = kept ? existing : copier.place(model);
    if (!kept) {
      draft.setKey(node, spot.key());
      draft.attach(node, root);
    }

    Scatter.Variation variation = scatter.variation();
    double turn = Math.toRadians(dice.roll(TURN, -variation.turn(), variation.turn()));
    Quaterniond rotation = new Quaterniond();
    if (variation.lean() > 0) {
      rotation
          .slerp(
              new Quaterniond().rotationTo(new Vector3d(0, 1, 0), spot.normal()), variation.lean())
          .normalize();
    }
    Vector3d scale = new Vector3d(dice.roll(SCALE, variation.minScale(), variation.maxScale()));
    Ids images = variation.images();
    int image = images.isEmpty() ? -1 : images.get((int) (dice.roll(IMAGE) * images.size()));

    boolean hung = false;
    for (int part : parts(node, kept)) {
      int template = kept ? document.template(part) : copier.sourceOf(part);
      if (nodes.mesh(template) >= 0) {
        draft.nodes().setMesh(part, nodes.mesh(template));
        draft.setLook(part, looks.computeIfAbsent(new Dressed(template, image), this::look));
        if (hanging != null && !hung) {
          hanging.hang(spot.key(), part, template, scale);
          hung = true;
        }
      }
    }
    if (hanging != null && !kept) {
      hanging.name(spot.key(), node);
    }
    draft.nodes().setTranslation(node, spot.position());
    draft.nodes().setRotation(node, rotation.rotateY(spot.heading() + turn));
    draft.nodes().setScale(node, scale);
  }

  private int[] parts(int node, boolean kept) {
    if (!kept) {
      return IntStream.range(node, draft.nodes().size()).toArray();
    }
    IntList parts = new IntList();
    nodes.descend(
        Ids.of(node),
        part -> {
          parts.add(part);
          return true;
        });
    return parts.toArray();
  }

  private LibraryModel choose(double roll) {
    int index = 0;
    while (index < shares.size() - 1
        && shares.get(index).share() <= roll * shares.getLast().share()) {
      index++;
    }
    return shares.get(index).model();
  }

  private Look look(Dressed dressed) {
    Look own = document.look(dressed.template());
    int slots = document.model().mesh(nodes.mesh(dressed.template())).size();
    return dressed.image() < 0
        ? own
        : new Look(
            IntStream.range(0, slots)
                .mapToObj(slot -> own.slot(slot).withImage(dressed.image()))
                .toList());
  }

  void retire(int instance) {
    draft.delete(instance);
    draft.setKey(instance, -1);
  }
}
