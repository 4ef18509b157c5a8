import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.classfile.attribute.ModuleAttribute.ModuleAttributeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ModuleDesc;
import java.lang.constant.PackageDesc;
import java.lang.module.Configuration;

static final Pattern NATIVE = Pattern.compile(".*\\.(so|dll|dylib)");

// LWJGL would read each library whole at each start, to compare it with its checksum.
static final Pattern CHECKSUM = Pattern.compile(NATIVE + "\\.(sha1|git)");
static final Pattern NOTICE = Pattern.compile("/META-INF/[^/]*(LICENSE|NOTICE)[^/]*");

/**
 * JARS MODULES NATIVES NOTICES: readies the program's modules for jlink. Each gets a descriptor if
 * it has none, and gives up its native libraries, which then need no unpacking at each start.
 */
void main(String[] folders) throws IOException {
  Path jars = Path.of(folders[0]);
  for (ResolvedModule module : requiredByTheEditor(jars)) {
    Path original = Path.of(module.reference().location().orElseThrow());
    Path jar = Files.copy(original, Path.of(folders[1], module.name() + ".jar"));
    try (var zip = FileSystems.newFileSystem(jar);
        var entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        String name = entry.getFileName().toString();
        if (NATIVE.matcher(name).matches()) {
          Files.move(entry, Path.of(folders[2], name));
          // The descriptor names the folder as a package, which must not be empty.
          Files.writeString(entry.resolveSibling("moved"), "");
        } else if (CHECKSUM.matcher(name).matches()) {
          Files.delete(entry);
        } else if (NOTICE.matcher(entry.toString()).matches()) {
          Files.copy(entry, Files.createDirectories(Path.of(folders[3], module.name())).resolve(name));
        }
      }
      ModuleDescriptor descriptor = module.reference().descriptor();
      if (descriptor.isAutomatic()) {
        Files.write(zip.getPath("module-info.class"), explicit(descriptor, uses(original, jars)));
      }
    }
  }
}

/** Leaves out the JDK's own, and the empty jars through which Maven picks JavaFX's platform. */
List<ResolvedModule> requiredByTheEditor(Path jars) {
  ModuleFinder ours = ModuleFinder.of(jars);
  Set<String> roots = new HashSet<>(Set.of("dev.diorama.editor"));
  // MoltenVK, which only macOS has, so that no module can require it.
  ours.find("org.lwjgl.vulkan.natives").ifPresent(it -> roots.add(it.descriptor().name()));
  return Configuration.empty().resolve(ours, ModuleFinder.ofSystem(), roots).modules().stream()
      .filter(module -> ours.find(module.name()).isPresent())
      .filter(module -> !module.name().endsWith("Empty"))
      .toList();
}

/** The modules whose classes this one's refer to. jdeps prints "ours -> theirs" for each. */
List<String> uses(Path jar, Path jars) {
  var summary = new StringWriter();
  String[] arguments = {
    "-summary", "--multi-release", "base", "--module-path", jars.toString(), jar.toString()
  };
  var jdeps = java.util.spi.ToolProvider.findFirst("jdeps").orElseThrow();
  if (jdeps.run(new PrintWriter(summary), new PrintWriter(summary), arguments) != 0) {
    throw new IllegalStateException(summary.toString());
  }
  return Pattern.compile(" -> (.*)").matcher(summary.toString()).results()
      .map(match -> match.group(1))
      .toList();
}

/** As lax as an automatic module is: open, exporting everything, and passing on what it reads. */
byte[] explicit(ModuleDescriptor automatic, List<String> required) {
  Consumer<ModuleAttributeBuilder> content =
      module -> {
        module.moduleFlags(ClassFile.ACC_OPEN);
        for (String name : required) {
          module.requires(ModuleDesc.of(name), ClassFile.ACC_TRANSITIVE, null);
        }
        automatic.packages().forEach(name -> module.exports(PackageDesc.of(name), 0));
        for (ModuleDescriptor.Provides service : automatic.provides()) {
          module.provides(
              ClassDesc.of(service.service()),
              service.providers().stream().map(ClassDesc::of).toArray(ClassDesc[]::new));
        }
      };
  return ClassFile.of().buildModule(ModuleAttribute.of(ModuleDesc.of(automatic.name()), content));
}
