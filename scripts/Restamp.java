import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;

/**
 * Rewrites the classes of these jars as Java 8's, with stack maps. The ahead-of-time cache passes
 * over older ones, and loading picocli's without it takes longer than a small export.
 */
void main(String[] jars) throws IOException {
  for (String jar : jars) {
    try (var loader = new URLClassLoader(new URL[] {Path.of(jar).toUri().toURL()});
        var zip = FileSystems.newFileSystem(Path.of(jar));
        var files = Files.walk(zip.getPath("/"))) {
      var hierarchy =
          ClassHierarchyResolver.defaultResolver()
              .orElse(ClassHierarchyResolver.ofResourceParsing(loader));
      var format =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(hierarchy),
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel old = format.parse(Files.readAllBytes(file));
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(file, format.transformClass(old, restamping()));
        }
      }
    }
  }
}

ClassTransform restamping() {
  ClassTransform version =
      (builder, part) ->
          builder.with(
              part instanceof ClassFileVersion
                  ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                  : part);
  return version.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
}
