package dev.diorama.editor.ui;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.editor.feature.animation.AddEmitter;
import dev.diorama.editor.ui.actions.ArrangeActions;
import dev.diorama.editor.ui.actions.BakeActions;
import dev.diorama.editor.ui.actions.ClipboardActions;
import dev.diorama.editor.ui.actions.CommandPalette;
import dev.diorama.editor.ui.actions.LightActions;
import dev.diorama.editor.ui.actions.ManualPages;
import dev.diorama.editor.ui.actions.RenameForm;
import dev.diorama.editor.ui.actions.SelectActions;
import dev.diorama.editor.ui.actions.ShortcutsPage;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.files.FileActions;
import dev.diorama.editor.ui.gameplay.GameplayActions;
import dev.diorama.editor.ui.history.HistoryPanel;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.ui.tools.ToolActions;
import dev.diorama.editor.ui.tree.TreePanel;
import dev.diorama.editor.ui.view.SplitView;
import dev.diorama.editor.ui.view.ViewPanel;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.joml.Vector3d;

/** Which action is in which menu, and which have a button beside the menus. */
record TopBar(
    WindowContext context, Menus menus, FileActions files, TreePanel tree, ViewPanel view) {
  void addFileMenu(Action savePicture, Action quit) {
    Menu file =
        menus.add(
            "File",
            List.of(
                List.of(
                    files.newScene(),
                    files.open(),
                    files.join(),
                    files.openSample(),
                    files.recover()),
                List.of(files.save(), files.saveAs(), files.revert(), files.setUpGit()),
                List.of(
                    files.importFiles(),
                    files.importFolder(),
                    files.addTable(),
                    files.reload(),
                    files.relink()),
                List.of(files.export(), files.exportAgain(), files.exportTable(), savePicture),
                files.scripts(),
                List.of(quit)));
    Menus.insert(file, 2, "Open recent", files::recent);
  }

  void addEditingMenus(LibraryPanel library, HistoryPanel history) {
    EditActions edit = new EditActions(context.editor());
    List<Action> onSelection = List.of(edit.duplicate(), tree.renameAction(), edit.delete());
    menus.add(
        "Edit",
        List.of(
            List.of(edit.undo(), edit.redo(), edit.repeat(), history.copyAction()),
            new ClipboardActions(context).actions(),
            onSelection,
            List.of(RenameForm.action(context), tree.searchAction())));
    library.actions().forEach(menus::list);
    SelectActions select = new SelectActions(context);
    menus.add("Select", select.groups());
    ArrangeActions arrange = new ArrangeActions(context, library);
    Menu arranging =
        menus.add(
            "Arrange",
            List.of(arrange.grouping(), arrange.parenting(), arrange.models(), arrange.prefabs()));
    menus.nest(arranging, 2, "Align", arrange.aligning());
    menus.nest(arranging, 3, "Distribute", arrange.distributing());
    List<List<Action>> forNodes =
        List.of(
            List.of(view.frameAction()),
            onSelection,
            arrange.grouping(),
            List.of(select.hide(), select.lock()));
    tree.setContextMenu(forNodes.stream().flatMap(List::stream).toList());
    view.setContextMenu(
        Stream.of(List.of(List.of(view.walk())), forNodes, List.of(arrange.models()))
            .flatMap(List::stream)
            .toList());
  }

  void addViewportMenus(ToolActions tools, BakeActions baking, Playback playback) {
    menus.add("Transform", tools.transforms());
    menus.add(
        "Tools",
        Stream.concat(tools.tools().stream(), Stream.of(files.terrain(view.frameAction()::run)))
            .toList());
    LightActions lights = new LightActions(context.editor(), view::projection);
    menus.add(
        "Light",
        List.of(
            lights.adding(),
            List.of(lights.environment(), files.importPanorama()),
            List.of(baking.bake(), baking.clear())));
    menus.add(
        "Motion",
        List.of(
            playback.actions(),
            Stream.of(EmitterPreset.values())
                .map(preset ->
                    Action.of(
                        "Add emitter: " + preset.title(),
                        () ->
                            view.drops()
                                .put(ground ->
                                    new AddEmitter(
                                        preset, "", Decimals.round(new Vector3d(ground))))))
                .toList()));
    menus.add("Gameplay", new GameplayActions(context, view.drops()::put).groups());
  }

  void addWindowMenus(Docks docks, Theme theme, SplitView split) {
    Menu viewing =
        menus.add(
            "View",
            List.of(
                List.of(view.walk(), split.action()),
                view.modes().actions(),
                view.actions().subList(0, 2),
                view.viewpoints(),
                docks.switches(),
                List.of(theme.action())));
    menus.nest(viewing, 2, "Overlays", view.overlays());
    menus.add(
        "Help",
        List.of(
            List.of(
                CommandPalette.action(context, menus.commands()),
                ShortcutsPage.action(context, menus.commands())),
            new ManualPages(context, Diorama::showDocument).actions()));
  }

  Node node() {
    EditActions edit = new EditActions(context.editor());
    HBox bar = Controls.row("top-bar", menus.bar());
    // Menus and their buttons take no focus, so a field that is being typed in would not commit.
    bar.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> context.focusViewport().run());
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
