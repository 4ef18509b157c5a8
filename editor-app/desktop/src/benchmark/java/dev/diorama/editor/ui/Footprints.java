package dev.diorama.editor.ui;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * The process's memory, time after time. The first third of the readings is for caches and the
 * compiler to fill up; the last third's median may be only a little above the middle third's.
 */
final class Footprints {
  record Series(String name, double allowedGrowth, List<Double> readings) {
    Series(String name, double allowedGrowth) {
      this(name, allowedGrowth, new ArrayList<>());
    }

    double median(int third) {
      int count = readings.size();
      List<Double> part =
          readings.subList(third * count / 3, (third + 1) * count / 3).stream().sorted().toList();
      return part.get(part.size() / 2);
    }

    boolean grows() {
      return median(2) - median(1) > allowedGrowth;
    }
  }

  private final Series heap = new Series("heap", 4);
  private final Series allocated = new Series("native, allocated", 16);
  private final Series outside = new Series("native, resident", 24);
  private final Series gpu = new Series("GPU", 2);
  private final Series threads = new Series("threads", 8);
  private final Series files = new Series("open files", 4);
  private final List<Series> all = List.of(heap, allocated, outside, gpu, threads, files);

  /** The heap must have a fixed size and be touched at the start, so that it can be taken off. */
  String take(long gpuBytes) throws IOException, JMException {
    // The second collection takes what the first one's cleaners have let go.
    for (String command : List.of("gcRun", "gcRun", "systemTrimNativeHeap")) {
      diagnose(command);
    }
    Matcher malloc =
        Pattern.compile("C-Heap outstanding allocations: (\\d+)K").matcher(diagnose("vmInfo"));
    allocated
        .readings()
        .add(1024 * Long.parseLong(malloc.results().findFirst().orElseThrow().group(1)) / 1e6);
    var usage = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    heap.readings().add(usage.getUsed() / 1e6);
    outside.readings().add((1024 * status("VmRSS") - usage.getCommitted()) / 1e6);
    gpu.readings().add(gpuBytes / 1e6);
    threads.readings().add((double) status("Threads"));
    try (var open = Files.list(Path.of("/proc/self/fd"))) {
      files.readings().add((double) open.count());
    }
    return all.stream()
        .map(each -> String.format(Locale.ROOT, "%s %.1f", each.name(), each.readings().getLast()))
        .collect(Collectors.joining("; ", "round " + heap.readings().size() + ": ", ""));
  }

  List<String> growing() {
    return all.stream().filter(Series::grows).map(Series::name).toList();
  }

  String summary() {
    if (heap.readings().size() < 3) {
      throw new AssertionError("too few rounds to judge by: give it more minutes");
    }
    return all.stream()
        .map(each ->
            String.format(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.1f | %.0f |",
                each.name(),
                each.median(0),
                each.median(1),
                each.median(2),
                each.allowedGrowth()))
        .collect(
            Collectors.joining(
                "\n",
"""
| medians, memory in MB | first third | middle third | last third | growth allowed |
| --- | --- | --- | --- | --- |
""",
                ""));
  }

  private static String diagnose(String command) throws JMException {
    return String.valueOf(
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), command, null, null));
  }

  private static long status(String name) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
