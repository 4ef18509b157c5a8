package dev.diorama.editor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(
              place -> !place.contains("/test-classes/") && !place.contains("-tests.jar"))
          .importPackages("dev.diorama");

  @Test
  void onlyTheWindowSeesJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..editor.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..", "org.kordamp..")
        .check(ALL);
  }

  @Test
  void onlyTheRendererSeesVulkan() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.diorama.render..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.lwjgl.vulkan..")
        .check(ALL);
  }

  @Test
  void dependenciesBetweenPackagesPointOneWay() {
    for (String module : List.of("assets", "render", "editor")) {
      slices()
          .matching("dev.diorama.%s.(**)".formatted(module))
          .should()
          .beFreeOfCycles()
          .check(ALL);
    }
  }

  @Test
  void theRenderersLayersDependOnlyOnThoseBelow() {
    List<String> upwards =
        List.of(
            "render.api",
            "render.vk",
            "render.scene",
            "render.pass",
            "render.trace",
            "render.bake",
            "render");
    for (int layer = 0; layer < upwards.size() - 1; layer++) {
      String[] above =
          upwards.stream()
              .skip(layer + 1)
              .map(name -> "dev.diorama." + name)
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("dev.diorama." + upwards.get(layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(ALL);
    }
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String folder : List.of("assets", "shaders", "render-backend", "editor-app", "scripts")) {
      try (Stream<Path> files = Files.walk(Path.of("../..", folder))) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("\\w+\\.java"))
            .forEach(names::add);
      }
    }
    assertThat(names).contains("LayersTest.java", "Renderer.java");
    assertThat(names.stream().filter(name -> Collections.frequency(names, name) > 1)).isEmpty();
  }
}
