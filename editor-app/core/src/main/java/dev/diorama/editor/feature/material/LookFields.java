package dev.diorama.editor.feature.material;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Appearance;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a node's look: on all its material slots, or with {@code slots.N.} before the name
 * on one.
 */
public record LookFields(int slot) {
  public static final LookFields ALL = new LookFields(-1);

  private static final Pattern OF_SLOT = Pattern.compile("slots\\.(\\d{1,4})\\..*");

  static final Feature.Family SLOTS =
      new Feature.Family(
          new Field<>(
              "slots.N.FIELD",
              "Slot",
              "The same on one material slot, from 0, as in `slots.1.texture`.",
              EntityType.NODE,
              SimpleType.ANY,
              FieldAccess.NODE_JSON.part(_ -> null, (json, _) -> json)),
          LookFields::find);

  private static @Nullable Field<?> find(String name) {
    Matcher parts = OF_SLOT.matcher(name);
    return parts.matches()
        ? new LookFields(Integer.parseInt(parts.group(1)))
            .all().stream().filter(field -> field.name().equals(name)).findFirst().orElse(null)
        : null;
  }

  List<Field<?>> all() {
    return List.of(texture(), material(), tint(), tiling(), offset());
  }

  public Field<Integer> texture() {
    return field(
        "texture",
        "A library texture in place of the material's colour and its map; null for none. On a group or a model it reaches all the meshes inside, as the next four do.",
        ReferenceType.TEXTURE,
        SlotLook::image,
        SlotLook::withImage);
  }

  /** Setting it always clears the texture and the tint, even if the material stays the same. */
  public Field<Integer> material() {
    FieldAccess<SlotLook> looks = new Slots(slot);
    return new Field<>(
        prefix() + "material",
        "Material",
        "A library material in place of the mesh's own; null for none. The texture and the tint go, and the tiling stays.",
        EntityType.NODE,
        ReferenceType.MATERIAL,
        new FieldAccess<>() {
          @Override
          public @Nullable Integer get(Document document, int row) {
            return looks.part(SlotLook::material, SlotLook::withMaterial).get(document, row);
          }

          @Override
          public void change(Draft draft, Ids rows, UnaryOperator<Integer> change) {
            looks.change(
                draft,
                rows,
                look -> new SlotLook(change.apply(look.material()), -1, Rgba.WHITE, look.uv()));
          }
        });
  }

  public Field<Rgba> tint() {
    return field(
        "tint",
        "Multiplies the colour. If it is not opaque, the surface is seen through.",
        SimpleType.COLOUR,
        SlotLook::tint,
        SlotLook::withTint);
  }

  public Field<Vector2dc> tiling() {
    return field(
        "tiling",
        "How often the textures repeat.",
        TupleType.pair("uv", "", 0.02),
        SlotLook::tiling,
        SlotLook::withTiling);
  }

  public Field<Vector2dc> offset() {
    return field(
        "offset",
        "How far the textures are shifted.",
        TupleType.pair("uv", "", 0.005),
        SlotLook::offset,
        SlotLook::withOffset);
  }

  FieldAccess<SlotLook> whole() {
    return new Slots(slot);
  }

  private String prefix() {
    return slot < 0 ? "" : "slots." + slot + ".";
  }

  private <T> Field<T> field(
      String name,
      String description,
      ValueType<T> type,
      Function<SlotLook, @Nullable T> read,
      BiFunction<SlotLook, T, SlotLook> with) {
    return new Field<>(
        prefix() + name,
        Spelling.capitalised(name),
        description,
        EntityType.NODE,
        type,
        new Slots(slot).part(read, with));
  }

  /**
   * What a change of look reaches: those of these nodes that have a mesh, and all meshes inside the
   * others.
   */
  public static BitSet reached(Document document, Ids nodes) {
    IntList groups = new IntList();
    BitSet reached = new BitSet();
    nodes.forEach(node -> {
      reached.set(node);
      if (document.nodes().mesh(node) < 0) {
        groups.add(node);
      }
    });
    reached.or(document.subtrees(groups.toIds()));
    return reached;
  }

  private record Slots(int slot) implements FieldAccess<SlotLook> {
    @Override
    public @Nullable SlotLook get(Document document, int row) {
      int node = document.firstWithMesh(row);
      return node < 0 ? null : document.look(node).slot(Math.max(slot, 0)).in(document.model());
    }

    @Override
    public void change(Draft draft, Ids rows, UnaryOperator<SlotLook> change) {
      Document document = draft.before();
      IntFunction<Look> looks =
          Appearance.memo(document, before -> changed(document, before, change));
      BitSet nodes = reached(document, rows);
      for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
        if (document.nodes().mesh(node) >= 0) {
          draft.setLook(node, looks.apply(node));
        }
      }
    }

    private Look changed(Document document, Appearance before, UnaryOperator<SlotLook> change) {
      int slots = document.model().primitives(before.mesh()).size();
      return new Look(
          IntStream.range(0, slots)
              .mapToObj(i ->
                  slot < 0 || slot == i
                      ? change.apply(before.look().slot(i))
                      : before.look().slot(i))
              .toList());
    }
  }
}
