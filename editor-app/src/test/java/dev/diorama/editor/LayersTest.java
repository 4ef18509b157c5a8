package dev.diorama.editor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayersTest {
  private static final JavaClasses EDITOR =
      new ClassFileImporter()
          .withImportOption(place -> !place.contains("/test-classes/"))
          .importPackages("dev.diorama.editor");

  @Test
  void onlyTheWindowSeesJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..editor.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..", "org.kordamp..")
        .check(EDITOR);
  }

  @Test
  void onlyTheViewportSeesTheRenderer() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..editor.viewport..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.diorama.render..", "org.lwjgl.vulkan..")
        .check(EDITOR);
  }

  @Test
  void whatWorksOnDocumentsNeedsNeitherWindowNorGpu() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..editor.ui..", "..editor.cli..", "..editor.viewport..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..editor.ui..", "..editor.cli..", "..editor.viewport..")
        .check(EDITOR);
  }

  @Test
  void dependenciesPointOneWay() {
    slices().matching("dev.diorama.editor.(**)").should().beFreeOfCycles().check(EDITOR);
  }
}
