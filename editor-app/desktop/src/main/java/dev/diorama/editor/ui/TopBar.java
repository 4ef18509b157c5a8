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
import dev.diorama.editor.ui.view.Viewpoints;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.joml.Vector3d;

/** Which action is in which menu, and which have a button beside the menus. */
record TopBar(
    WindowContext context, Menus menus, FileActions files, TreePanel tree, ViewPanel view) {
  void addFileMenu(Action savePicture, Action quit) {
    menus
        .add("File")
        .group(files.newScene(), files.open(), files.openSample())
        .submenu("Open recent", files::recent)
        .group(files.save(), files.saveAs(), files.revert(), files.recover(), files.setUpGit())
        .group(
            files.importFiles(),
            files.importFolder(),
            files.join(),
            files.addTable(),
            files.reload(),
            files.relink())
        .group(files.export(), files.exportAgain(), files.exportTable(), savePicture)
        .group(files.scripts())
        .group(quit);
  }

  void addEditingMenus(LibraryPanel library, HistoryPanel history) {
    EditActions edit = new EditActions(context.editor());
    List<Action> onSelection = List.of(edit.duplicate(), tree.renameAction(), edit.delete());
    menus
        .add("Edit")
        .group(edit.undo(), edit.redo(), edit.repeat(), history.copyAction())
        .group(new ClipboardActions(context).actions())
        .group(onSelection)
        .group(RenameForm.action(context), tree.searchAction());
    library.actions().forEach(menus::addToPalette);

    SelectActions select = new SelectActions(context);
    menus.add("Select").groups(select.groups());

    ArrangeActions arrange = new ArrangeActions(context, library);
    menus
        .add("Arrange")
        .group(arrange.grouping())
        .group(arrange.parenting())
        .submenu("Align", arrange.aligning())
        .submenu("Distribute", arrange.distributing())
        .group(arrange.models())
        .group(arrange.prefabs());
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
    menus.add("Transform").groups(tools.transforms());
    menus.add("Tools").groups(tools.tools()).group(files.terrain(view.frameAction()::run));
    LightActions lights = new LightActions(context.editor(), view::projection);
    menus
        .add("Light")
        .group(lights.adding())
        .group(lights.environment(), files.importPanorama())
        .group(baking.bake(), baking.clear());
    menus
        .add("Motion")
        .group(playback.actions())
        .group(Stream.of(EmitterPreset.values()).map(this::addEmitter).toList());
    menus.add("Gameplay").groups(new GameplayActions(context, view.drops()::put).groups());
  }

  private Action addEmitter(EmitterPreset preset) {
    return Action.of(
        "Add emitter: " + preset.title(),
        () -> view.drops().put(at -> new AddEmitter(preset, "", Decimals.round(new Vector3d(at)))));
  }

  void addWindowMenus(Docks docks, Theme theme, SplitView split) {
    Viewpoints viewpoints = view.viewpoints();
    menus
        .add("View")
        .group(view.modes().actions())
        .submenu("Overlays", view.overlays())
        .group(viewpoints.frameSelection(), viewpoints.frameEverything(), view.walk())
        .submenu("Viewpoint", viewpoints.sides())
        .group(viewpoints.cameras())
        .group(split.action(), theme.action())
        .submenu("Panels", docks.switches());
    menus
        .add("Help")
        .group(
            CommandPalette.action(context, menus.commands()),
            ShortcutsPage.action(context, menus.commands()))
        .group(new ManualPages(context, Diorama::showDocument).actions());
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
            List.of(
                view.frameAction(),
                view.viewpoints().frameEverything(),
                view.modes().gridAction(),
                view.modes().unlit()))) {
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
