package dev.diorama.editor.feature.animation;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.Spelling;

@Doc(
    "Chooses the clip that all copies of a model, or the nodes of an opened file, play in the editor.")
public record PlayClip(
    @Doc("If left out, an opened file.") @Ref(model = true) int model,
    @Doc(value = "Which of the opened files, from 0.", min = 0, otherwise = "0") int file,
    @Doc("Its name. If left out, none plays.") String clip)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    AnimatedModel chosen =
        AnimatedModel.all(draft.before()).stream()
            .filter(each -> each.model() == model && (model >= 0 || each.file() == file))
            .findFirst()
            .orElseThrow(() -> new Refusal("That model has no clips."));
    String title =
        clip.isEmpty() ? clip : Spelling.require(clip, "clip", chosen.titles(), each -> each);
    if (model >= 0) {
      AnimatedModel.CLIP_OF_MODEL.set(draft, model, title);
    } else {
      AnimatedModel.CLIP_OF_FILE.set(draft, file, title);
    }
  }
}
