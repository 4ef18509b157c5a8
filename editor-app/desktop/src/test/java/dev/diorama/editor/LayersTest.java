package dev.diorama.editor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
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
    for (String module : List.of("assets", "editor")) {
      slices()
          .matching("dev.diorama.%s.(**)".formatted(module))
          .should()
          .beFreeOfCycles()
          .check(ALL);
    }
  }
}
