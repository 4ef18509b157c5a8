package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.animation.AddEmitter;
import dev.diorama.editor.feature.animation.Puppets;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
  @TempDir Path folder;

  @Test
  void playingAndScrubbingLeaveTheDocumentAloneWhileEditsStillMarkTheTitle() throws Exception {
    Path file = Puppets.skinned(folder.resolve("puppet.gltf"), 1);
    try (User user = new User(folder.resolve("home"), file)) {
      Document opened = User.ask(user.editor()::document);
      user.reads("at rest");
      user.clicks(user.find("#time"));
      user.reads("/ 2.00 s");
      user.presses(KeyCode.SHIFT, KeyCode.SPACE);
      user.reads("at rest");
      assertThat(user.picture().request().world().bounds().maxY()).isEqualTo(2);
      user.presses(KeyCode.SPACE);
      user.reads("/ 2.00 s");
      assertThat(User.ask(user.editor()::document)).isSameAs(opened);
      user.seesTitle("puppet - Diorama");

      User.act(() -> user.editor().apply(new AddEmitter(EmitterPreset.SPARKS, "", new Vector3d())));
      user.seesTitle("*puppet - Diorama");
      user.presses(KeyCode.SPACE);
      user.focuses("#emitter-lifetime");
      user.enters("1000");
      user.sees(() -> {
        Emitter emitter =
            user.editor().session().world().emitter(user.editor().selection().active());
        assertThat(emitter.lifetime()).isEqualTo(30);
      });
    }
  }
}
