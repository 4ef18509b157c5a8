package dev.diorama.render.trace;

import dev.diorama.render.api.DeviceReport;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;

/**
 * Sizes dispatches by how long the last ones took, so that each stays far below the time at which a
 * driver resets the device, and other frames can be drawn in between. What is computed must not
 * depend on how it is cut.
 */
final class DispatchPacer {
  private static final long GPU_NANOS = 20_000_000;

  /** Each dispatch leaves a core idle at its end, and nothing resets a software driver. */
  private static final long SOFTWARE_NANOS = 80_000_000;

  private static final double MAX_GROWTH = 2;

  private final Gpu gpu;
  private final long nanos;

  /** Workgroups times their rounds of work. */
  private double work;

  DispatchPacer(Gpu gpu) {
    this.gpu = gpu;
    boolean software = gpu.report().kind() == DeviceReport.Kind.SOFTWARE;
    nanos = software ? SOFTWARE_NANOS : GPU_NANOS;
    work = software ? 16 : 1024;
  }

  /** How many of the workgroups that are left to run next, if each does so many rounds of work. */
  int groups(int left, int rounds) {
    // Fewer would leave cores idle, and take no less time.
    return Math.min(Math.clamp((long) (work / rounds), 4, Pipelines.MAX_GROUPS), left);
  }

  /** Runs what was recorded, which is so many workgroups of so many rounds, and waits for it. */
  void run(int groups, int rounds) {
    long start = System.nanoTime();
    gpu.timeline().waitIdle();
    double suitable = (double) groups * rounds * nanos / Math.max(System.nanoTime() - start, 1);
    // The few that are left at the end of a pass say little, unless they took too long.
    work =
        suitable < (double) groups * rounds
            ? suitable
            : Math.clamp(suitable, work, MAX_GROWTH * work);
    work = Math.clamp(work, 1, 16.0 * Pipelines.MAX_GROUPS);
  }
}
