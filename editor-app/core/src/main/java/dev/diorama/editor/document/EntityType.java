package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a row stands for: one of glTF's kinds, or one of the few things that only a project has.
 * Each type numbers its rows on its own.
 *
 * @param name as the stored form spells it
 */
public record EntityType(int index, String name, @Nullable Kind gltf) {
  public static final List<EntityType> ALL = all();

  public static final EntityType NODE = of(Kind.NODE);
  public static final EntityType IMAGE = of(Kind.IMAGE);
  public static final EntityType MATERIAL = of(Kind.MATERIAL);
  public static final EntityType SCENE = own(0);

  /** A glTF file that was opened or joined, not imported. */
  public static final EntityType FILE = own(1);

  public static final EntityType PRESET = own(2);

  /** It has one row. */
  public static final EntityType SETTINGS = own(3);

  /** What a merge could not decide. */
  public static final EntityType CONFLICT = own(4);

  private static List<EntityType> all() {
    List<EntityType> all = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      all.add(new EntityType(all.size(), kind.name().toLowerCase(Locale.ROOT), kind));
    }
    for (String name : List.of("scene", "file", "preset", "settings", "conflict")) {
      all.add(new EntityType(all.size(), name, null));
    }
    return List.copyOf(all);
  }

  @SuppressWarnings("EnumOrdinal")
  public static EntityType of(Kind kind) {
    return ALL.get(kind.ordinal());
  }

  public static Optional<EntityType> named(String name) {
    return ALL.stream().filter(type -> type.name.equals(name)).findFirst();
  }

  private static EntityType own(int index) {
    return ALL.get(Kind.values().length + index);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EntityType type && type.index == index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
