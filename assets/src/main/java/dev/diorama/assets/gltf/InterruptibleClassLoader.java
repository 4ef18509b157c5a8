package dev.diorama.assets.gltf;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * Loads the Draco library with a check for interrupts in each loop. Damaged data can send any of
 * several round for ever, and Java has no other way to end a thread.
 */
final class InterruptibleClassLoader extends ClassLoader {
  private static final String LIBRARY = "com.openize.drako.";
  private static final String DECODER = DracoDecoder.class.getName();
  private static final InterruptibleClassLoader LOADER = new InterruptibleClassLoader();

  private final ClassFile classFiles =
      ClassFile.of(
          ClassFile.ClassHierarchyResolverOption.of(
              ClassHierarchyResolver.defaultResolver()
                  .orElse(ClassHierarchyResolver.ofResourceParsing(this).cached())));

  private InterruptibleClassLoader() {
    super(InterruptibleClassLoader.class.getClassLoader());
  }

  /** A {@link DracoDecoder} that an interrupt stops. */
  static Callable<?> decoderOf(byte[] bytes) {
    try {
      return (Callable<?>)
          LOADER.loadClass(DECODER).getConstructor(byte[].class).newInstance((Object) bytes);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Draco decoder does not load.", e);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(LIBRARY) && !name.equals(DECODER)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] code = withChecks(read(name));
    return defineClass(name, code, 0, code.length);
  }

  private byte[] read(String name) {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      return Objects.requireNonNull(in, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] withChecks(byte[] code) {
    return classFiles.transformClass(
        classFiles.parse(code),
        ClassTransform.transformingMethodBodies(
            CodeTransform.ofStateful(InterruptibleClassLoader::checkBeforeJumpingBack)));
  }

  private static CodeTransform checkBeforeJumpingBack() {
    Set<Label> passed = new HashSet<>();
    return (out, element) -> {
      if (element instanceof LabelTarget target) {
        passed.add(target.label());
      } else if (element instanceof BranchInstruction jump && passed.contains(jump.target())) {
        out.invokestatic(ClassDesc.of(DECODER), "checkInterrupt", ConstantDescs.MTD_void);
      }
      out.with(element);
    };
  }
}
