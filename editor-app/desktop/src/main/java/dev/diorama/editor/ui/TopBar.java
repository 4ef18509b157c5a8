package dev.diorama.editor.ui;

import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.editor.edit.AddEmitter;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.commands.AboutPage;
import dev.diorama.editor.ui.commands.ArrangeCommands;
import dev.diorama.editor.ui.commands.ClipboardCommands;
import dev.diorama.editor.ui.commands.CommandPalette;
import dev.diorama.editor.ui.commands.LightCommands;
import dev.diorama.editor.ui.commands.RenameForm;
import dev.diorama.editor.ui.commands.SelectCommands;
import dev.diorama.editor.ui.commands.ShortcutsPage;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.files.FileCommands;
import dev.diorama.editor.ui.gameplay.GameplayCommands;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.ui.tools.ToolCommands;
import dev.diorama.editor.ui.tree.TreePanel;
import dev.diorama.editor.ui.view.ViewPanel;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** Which command is in which menu, and which have a button beside the menus. */
record TopBar(WindowContext desk, Menus menus, FileCommands files, TreePanel tree, ViewPanel view) {
  void addFileMenu(Action savePicture, Action quit) {
    Menu file =
        menus.add(
            "File",
            List.of(
                List.of(files.newScene(), files.open(), files.openSample(), files.recover()),
                List.of(files.save(), files.saveAs()),
                List.of(files.importFiles(), files.importFolder(), files.relink()),
                List.of(files.export(), files.exportAgain(), savePicture),
                List.of(quit)));
    Menus.insert(file, 2, "Open recent", files::recent);
  }

  void addEditingMenus(LibraryPanel library, UserFolders user) {
    EditCommands edit = new EditCommands(desk.editor());
    List<Action> onSelection = List.of(edit.duplicate(), tree.renameAction(), edit.delete());
    menus.add(
        "Edit",
        List.of(
            List.of(edit.undo(), edit.redo(), edit.repeat()),
            new ClipboardCommands(desk, user).actions(),
            onSelection,
            List.of(RenameForm.action(desk), tree.searchAction())));
    SelectCommands select = new SelectCommands(desk);
    menus.add("Select", select.groups());
    ArrangeCommands arrange = new ArrangeCommands(desk, library);
    Menu arranging =
        menus.add(
            "Arrange",
            List.of(arrange.grouping(), arrange.parenting(), arrange.models(), arrange.prefabs()));
    menus.nest(arranging, 2, "Align", arrange.aligning());
    menus.nest(arranging, 3, "Distribute", arrange.distributing());
    tree.offerMenu(
        Stream.of(
                List.of(view.frameAction()),
                onSelection,
                arrange.grouping(),
                List.of(select.hide(), select.lock()))
            .flatMap(List::stream)
            .toList());
  }

  void addViewportMenus(ToolCommands tools, Playback playback) {
    menus.add("Transform", tools.transforms());
    menus.add("Tools", tools.tools());
    LightCommands lights = new LightCommands(desk.editor(), view::projection);
    menus.add(
        "Light", List.of(lights.adding(), List.of(lights.environment(), files.importPanorama())));
    menus.add(
        "Motion",
        List.of(
            playback.actions(),
            Stream.of(EmitterPreset.values())
                .map(preset ->
                    Action.of(
                        "Add emitter: " + preset.title(),
                        () -> view.drops().put(ground -> new AddEmitter(preset, ground))))
                .toList()));
    menus.add("Gameplay", new GameplayCommands(desk, view.drops()::put).groups());
  }

  void addWindowMenus(Docks docks, Theme theme) {
    menus.add(
        "View",
        List.of(
            view.modes().actions(),
            view.actions(),
            view.viewpoints(),
            docks.switches(),
            List.of(theme.action())));
    menus.add(
        "Help",
        List.of(
            List.of(
                CommandPalette.action(desk, menus.commands()),
                ShortcutsPage.action(desk, menus.commands()),
                AboutPage.action(desk))));
  }

  Node node() {
    EditCommands edit = new EditCommands(desk.editor());
    HBox bar = Controls.row("top-bar", menus.bar());
    // Menus and their buttons take no focus, so a field that is being typed in would not commit.
    bar.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> desk.focusViewport().run());
    menus.bar().setMinWidth(Region.USE_PREF_SIZE);
    for (List<Action> group :
        List.of(
            List.of(files.open(), files.save()),
            List.of(edit.undo(), edit.redo()),
            Stream.concat(view.actions().stream(), Stream.of(view.modes().unlit())).toList())) {
      Node buttons =
          Controls.row("group", group.stream().map(Action::iconButton).toArray(Node[]::new));
      // Their commands are all in the menus, so they give way in a narrow window.
      bar.widthProperty()
          .subscribe(width -> Controls.setShown(buttons, width.doubleValue() >= 1200));
      bar.getChildren().add(buttons);
    }
    bar.setMinWidth(0);
    bar.getChildren()
        .addAll(
            Controls.spacer(),
            files.importFiles().button(),
            files.importFolder().iconButton(),
            Controls.styled(files.export().button(), "main"));
    return bar;
  }
}
