package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.EditMaterial;
import dev.diorama.editor.edit.MaterialChange;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Every metallic-roughness field and map of one material, with its alpha mode and sampling. */
final class MaterialForm {
  private record Shown(Model model, JsonCursor json, Material material) {
    Sampler sampler() {
      return material.maps().values().stream()
          .findFirst()
          .map(TextureRef::sampler)
          .orElse(Sampler.DEFAULT);
    }
  }

  private final WindowContext desk;
  private final LibraryPanel library;
  private final Fields<Shown> fields;

  private final VBox form = Controls.styled(new VBox(), "lines");
  private int material = -1;

  MaterialForm(WindowContext desk, LibraryPanel library) {
    this.desk = desk;
    this.library = library;
    fields = new Fields<>(desk);

    form.getChildren()
        .addAll(
            undrawn(),
            fields.when(
                shown -> shown.json().extension(MaterialExtensions.SPECULAR_GLOSSINESS).exists(),
                Controls.paragraph(
                    "Specular-glossiness. Changing its colour, metal or roughness converts it.",
                    "reach")),
            Controls.line("Name", name()),
            Controls.line(
                "Colour",
                colour(
                    "Base colour",
                    Material::baseColor,
                    (was, now) -> MaterialChange.baseColor(now.withAlpha(was.alpha())))),
            map("Map", "Base colour map", Channel.BASE_COLOR),
            Controls.line(
                "Metallic", unit("Metallic", Material::metallic, MaterialChange::metallic)),
            Controls.line(
                "Roughness", unit("Roughness", Material::roughness, MaterialChange::roughness)),
            map("Map", "Metallic-roughness map", Channel.METALLIC_ROUGHNESS),
            map("Normal", "Normal map", Channel.NORMAL),
            strength("Normal", Channel.NORMAL, "scale", MaterialChange::normalScale),
            map("Occlusion", "Occlusion map", Channel.OCCLUSION),
            strength("Occlusion", Channel.OCCLUSION, "strength", MaterialChange::occlusionStrength),
            Controls.line(
                "Emission",
                colour("Emission", Material::emissive, (_, now) -> MaterialChange.emissive(now))),
            map("Map", "Emissive map", Channel.EMISSIVE));
    addAlphaAndSampling();
  }

  private void addAlphaAndSampling() {
    List<Sampler.Wrap> wraps = List.of(Sampler.Wrap.values());
    List<String> wrapTitles = List.of("Repeat", "Mirror", "Clamp");
    form.getChildren()
        .addAll(
            Controls.line(
                "Alpha",
                fields.choice(
                    "Alpha mode",
                    List.of(AlphaMode.values()),
                    List.of("Opaque", "Cut out", "Blend"),
                    shown -> shown.material().alphaMode(),
                    mode -> edit(MaterialChange.alphaMode(mode)))),
            fields.when(
                shown -> shown.material().alphaMode() != AlphaMode.OPAQUE,
                Controls.line(
                    "Opacity",
                    number(
                        "Opacity",
                        json -> read(json).baseColor().alpha(),
                        (json, alpha) ->
                            MaterialChange.baseColor(read(json).baseColor().withAlpha(alpha))))),
            fields.when(
                shown -> shown.material().alphaMode() == AlphaMode.MASK,
                Controls.line(
                    "Cut-off",
                    unit("Cut-off", Material::alphaCutoff, MaterialChange::alphaCutoff))),
            Controls.line(
                "",
                fields.check(
                    "Double-sided",
                    shown -> shown.material().doubleSided(),
                    both -> edit(MaterialChange.doubleSided(both)))),
            fields.when(
                shown -> !shown.material().maps().isEmpty(),
                Controls.styled(
                    new VBox(
                        Controls.line(
                            "Filter",
                            sampling(
                                "Filter",
                                List.of(Sampler.Filter.LINEAR, Sampler.Filter.NEAREST),
                                List.of("Smooth", "Pixels"),
                                Sampler::magnify,
                                (s, filter) ->
                                    new Sampler(filter, filter, s.mipmaps(), s.wrapU(), s.wrapV())),
                            sampling(
                                "Mipmaps",
                                List.of(Sampler.Mipmaps.values()),
                                List.of("No mips", "Nearest mip", "Blend mips"),
                                Sampler::mipmaps,
                                (s, mipmaps) ->
                                    new Sampler(
                                        s.magnify(), s.minify(), mipmaps, s.wrapU(), s.wrapV()))),
                        Controls.line(
                            "Wrap",
                            sampling(
                                "Wrap U",
                                wraps,
                                wrapTitles,
                                Sampler::wrapU,
                                (s, u) ->
                                    new Sampler(
                                        s.magnify(), s.minify(), s.mipmaps(), u, s.wrapV())),
                            sampling(
                                "Wrap V",
                                wraps,
                                wrapTitles,
                                Sampler::wrapV,
                                (s, v) ->
                                    new Sampler(
                                        s.magnify(), s.minify(), s.mipmaps(), s.wrapU(), v)))),
                    "lines")));
  }

  Node node() {
    return form;
  }

  void show(Model model, int id) {
    material = id;
    fields.show(shown(model));
  }

  private Shown shown(Model model) {
    return new Shown(model, model.field(Kind.MATERIAL, material), model.material(material));
  }

  private Edit edit(MaterialChange change) {
    return new EditMaterial(material, change);
  }

  private Node undrawn() {
    Label note = Controls.paragraph("", "reach");
    fields.onShow(shown ->
        note.setText(
            "Kept for export, but not drawn: "
                + String.join(", ", Material.undrawn(shown.json()))));
    return fields.when(shown -> !Material.undrawn(shown.json()).isEmpty(), note);
  }

  private Node name() {
    CommitField name =
        new CommitField(
            "Material name",
            typed -> desk.editor().apply(edit(MaterialChange.name(typed))),
            desk.focusViewport());
    fields.onShow(shown -> name.show(Formatting.oneLine(shown.json().object().text("name"))));
    return Controls.growing(name.field());
  }

  private Node colour(
      String name, Function<Material, Rgba> part, BiFunction<Rgba, Rgba, MaterialChange> change) {
    TintPicker picker =
        new TintPicker(
            desk.editor(),
            name,
            now ->
                edit((json, model) ->
                    change
                        .apply(part.apply(read(JsonCursor.of("", json))), now)
                        .apply(json, model)));
    fields.onShow(shown -> picker.show(part.apply(shown.material())));
    return picker.node();
  }

  private Node unit(
      String name, Function<Material, Float> part, Function<Float, MaterialChange> change) {
    return number(name, json -> part.apply(read(json)), (_, value) -> change.apply(value));
  }

  /**
   * A drag adds to the number that the material had when it began, so the edit reads that itself.
   */
  private Node number(
      String name,
      Function<JsonCursor, Float> part,
      BiFunction<JsonCursor, Float, MaterialChange> change) {
    return fields.number(
        name,
        "",
        0.005f,
        shown -> part.apply(shown.json()),
        function ->
            edit((json, model) -> {
              JsonCursor before = JsonCursor.of("", json);
              return change
                  .apply(before, Fields.changed(part.apply(before), function))
                  .apply(json, model);
            }));
  }

  private Node strength(
      String name, Channel channel, String member, Function<Float, MaterialChange> change) {
    return fields.when(
        shown -> shown.material().map(channel) != null,
        Controls.line(
            "Strength",
            number(
                name + " strength",
                json -> channel.in(json).get(member).number(1),
                (_, value) -> change.apply(value))));
  }

  private Node map(String caption, String name, Channel channel) {
    StringProperty title = new SimpleStringProperty();
    BooleanProperty present = new SimpleBooleanProperty();
    IntConsumer set = image -> desk.editor().apply(edit(MaterialChange.map(channel, image)));
    var well = Controls.well(Action.of(title, () -> library.chooseTexture(set)));
    well.setAccessibleHelp(name);
    LibraryDrag.acceptTexture(well, set);
    fields.onShow(shown -> {
      TextureRef map = shown.material().map(channel);
      present.set(map != null);
      title.set(
          map == null
              ? "No " + name.toLowerCase(Locale.ROOT)
              : Formatting.oneLine(shown.model().image(map.image()).name()));
      Controls.setState(well, "empty", map == null);
    });
    return Controls.line(
        caption,
        well,
        Action.of("Remove the map", () -> set.accept(-1))
            .withIcon(Feather.X)
            .when(present)
            .iconButton());
  }

  private <E> Node sampling(
      String name,
      List<E> options,
      List<String> titles,
      Function<Sampler, E> part,
      BiFunction<Sampler, E, Sampler> with) {
    return fields.choice(
        name,
        options,
        titles,
        shown -> part.apply(shown.sampler()),
        option ->
            edit(
                MaterialChange.sampler(
                    with.apply(shown(desk.editor().document().model()).sampler(), option))));
  }

  /** Its factors, without its maps. */
  private static Material read(JsonCursor json) {
    return Material.of(json, _ -> Optional.empty());
  }
}
