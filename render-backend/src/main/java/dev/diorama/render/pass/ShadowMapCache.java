package dev.diorama.render.pass;

import dev.diorama.render.scene.ChangedRegions;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/** The shadow maps in use, by their keys, and some of those that were used last. */
final class ShadowMapCache implements GpuResource {
  private final Gpu gpu;

  /** From the least recently used. */
  private final SequencedMap<ShadowMap.Key, ShadowMap> maps = new LinkedHashMap<>();

  ShadowMapCache(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Every frame must call it, whether it has shadows or not. */
  void invalidate(ChangedRegions changes) {
    maps.values().forEach(map -> map.invalidate(changes));
  }

  /** Keeps or makes a map for each key, in that order, and keeps others up to so many texels. */
  List<ShadowMap> retain(List<ShadowMap.Key> keys, long spareTexels) {
    Set<ShadowMap.Key> wanted = new HashSet<>(keys);
    List<ShadowMap> evicted = new ArrayList<>();
    long left = spareTexels;
    for (ShadowMap map : maps.sequencedValues().reversed()) {
      if (!wanted.contains(map.key())) {
        left -= (long) map.key().side() * map.key().side();
        if (left < 0) {
          evicted.add(map);
        }
      }
    }
    evicted.forEach(map -> maps.remove(map.key()));
    try {
      List<ShadowMap> used = new ArrayList<>();
      for (ShadowMap.Key key : keys) {
        ShadowMap kept = maps.get(key);
        used.add(kept != null ? kept : make(key, evicted));
        maps.putLast(key, used.getLast());
      }
      return used;
    } finally {
      evicted.forEach(ShadowMap::close);
    }
  }

  @Override
  public void close() {
    maps.values().forEach(ShadowMap::close);
  }

  private ShadowMap make(ShadowMap.Key key, List<ShadowMap> evicted) {
    for (int i = evicted.size() - 1; i >= 0; i--) {
      if (evicted.get(i).key().side() == key.side()) {
        evicted.get(i).reuseFor(key);
        return evicted.remove(i);
      }
    }
    return new ShadowMap(gpu, key);
  }
}
