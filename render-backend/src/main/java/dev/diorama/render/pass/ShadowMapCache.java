package dev.diorama.render.pass;

import dev.diorama.render.scene.ChangedRegions;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The shadow maps that the last frame with shadows used, by their keys. */
final class ShadowMapCache implements GpuResource {
  private final Gpu gpu;
  private final Map<ShadowMap.Key, ShadowMap> maps = new LinkedHashMap<>();

  ShadowMapCache(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Every frame must call it, whether it has shadows or not. */
  void invalidate(ChangedRegions changes) {
    maps.values().forEach(map -> map.invalidate(changes));
  }

  /** Keeps or makes a map for each key, in that order, and lets the others go. */
  List<ShadowMap> retain(List<ShadowMap.Key> keys) {
    Set<ShadowMap.Key> wanted = new HashSet<>(keys);
    List<ShadowMap> spare =
        new ArrayList<>(maps.values().stream().filter(map -> !wanted.contains(map.key())).toList());
    maps.keySet().retainAll(wanted);
    try {
      return keys.stream().map(key -> maps.computeIfAbsent(key, _ -> make(key, spare))).toList();
    } finally {
      spare.forEach(ShadowMap::close);
    }
  }

  @Override
  public void close() {
    maps.values().forEach(ShadowMap::close);
  }

  private ShadowMap make(ShadowMap.Key key, List<ShadowMap> spare) {
    for (int i = spare.size() - 1; i >= 0; i--) {
      if (spare.get(i).key().side() == key.side()) {
        spare.get(i).reuseFor(key);
        return spare.remove(i);
      }
    }
    return new ShadowMap(gpu, key);
  }
}
