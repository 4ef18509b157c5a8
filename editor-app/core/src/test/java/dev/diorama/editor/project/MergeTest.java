package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.Exported;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.conflict.ConflictSummary;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest {
  @TempDir Path folder;

  private static final String[] LEVEL = {
    "{'do':'place','model':'ground','name':'lawn','scale':[3,1,3]}",
    "{'do':'place','model':'cube','name':'a','position':[-8,0,0]}",
    "{'do':'place','model':'cube','name':'b','position':[8,0,0]}",
    "{'do':'place','model':'gate','name':'c'}",
    "{'do':'scatter','name':'wood','models':['sphere'],'over':['lawn'],'avoid':['a','b'],'position':[0,0,0],'layout':{'type':'area','density':1,'dabs':[{'centre':[0,0,0],'radius':9}]}}"
  };

  private Path level() {
    return folder.resolve("level.dscene");
  }

  /** Each is another sitting, with keys of its own. */
  private static void edit(Path file, long seed, String... commands) {
    State state = Scenes.open(file);
    EditContext context = new EditContext().with(Keys.startingAt(seed));
    for (String command : commands) {
      state = state.after(Scenes.change(state, command), state.draft(context));
    }
    ProjectFile.write(state.document(), file, file, Progress.NONE);
  }

  private Path base(String name) {
    Path file = folder.resolve(name);
    ProjectFile.write(
        Scenes.withShapes().after(Kit.gate(folder, "\"hp\": 10, \"team\": \"red\"")).document(),
        file,
        Progress.NONE);
    edit(file, 0, LEVEL);
    return file;
  }

  private int git(Object... arguments) {
    return ExternalTool.onPath(
            "git",
            "-C",
            folder.toString(),
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid")
        .attempt(arguments)
        .status();
  }

  private void commit(String branch) {
    git("checkout", "-B", branch);
    git("add", "-A");
    assertThat(git("commit", "-m", branch)).isZero();
  }

  /** Returns git's status. */
  private int mergeWithPlainGit(List<String> ours, List<String> theirs) throws Exception {
    git("init");
    base("level.dscene");
    commit("base");
    edit(level(), 1, theirs.toArray(String[]::new));
    commit("theirs");
    git("checkout", "base");
    edit(level(), 2, ours.toArray(String[]::new));
    commit("ours");
    return git("merge", "theirs", "-m", "merge");
  }

  private List<String> mergeWithDiorama(String suffix, List<String> ours, List<String> theirs) {
    Path base = base("base." + suffix);
    for (String name : List.of("ours.", "theirs.")) {
      ProjectFile.write(Scenes.read(base), folder.resolve(name + suffix), Progress.NONE);
    }
    edit(folder.resolve("ours." + suffix), 1, ours.toArray(String[]::new));
    edit(folder.resolve("theirs." + suffix), 2, theirs.toArray(String[]::new));
    return ProjectMerge.merge(
        base, folder.resolve("ours." + suffix), folder.resolve("theirs." + suffix), null);
  }

  /** By name, since new nodes may come in either order. */
  private List<String> content(Document document) {
    return Exported.tree(Scenes.export(document, folder.resolve("out.glb"))).stream()
        .map(line -> line.replaceAll("(^|under )\\d+ ", "$1"))
        .sorted()
        .toList();
  }

  private void assertBothArrived(Path merged, List<String> ours, List<String> theirs) {
    Outcome<Document> read = ProjectFile.read(merged);
    assertThat(read.warnings()).isEmpty();
    State inTurn =
        Scenes.send(
            Scenes.open(base("again.diorama")),
            Stream.concat(ours.stream(), theirs.stream()).toArray(String[]::new));
    assertThat(content(read.value())).isEqualTo(content(inTurn.document()));
  }

  @Test
  void reloadingATableThatGitHasMergedSettlesItsConflict() throws IOException {
    Path table = folder.resolve("plots.csv");
    String reload = "{'do':'reload'}";
    Files.writeString(table, "id,model,x,z\na,cube,1,0\nb,cube,2,0\n");
    Path base = base("base.dscene");
    edit(base, 3, "{'do':'table','path':'%s'}".formatted(Scenes.escaped(table)));
    Path ours = folder.resolve("ours.dscene");
    Path theirs = folder.resolve("theirs.dscene");
    ProjectFile.write(Scenes.read(base), ours, Progress.NONE);
    ProjectFile.write(Scenes.read(base), theirs, Progress.NONE);
    Files.writeString(table, "id,model,x,z\na,cube,5,0\nb,cube,2,0\n");
    edit(ours, 1, reload);
    Files.writeString(table, "id,model,x,z\na,cube,1,0\nb,cube,7,0\n");
    edit(theirs, 2, reload);
    assertThat(ProjectMerge.merge(base, ours, theirs, null)).hasSize(1);

    Files.writeString(table, "id,model,x,z\na,cube,5,0\nb,cube,7,0\n");
    edit(ours, 4, reload);

    assertThat(ProjectFile.read(ours).warnings()).isEmpty();
  }

  static Stream<Arguments> differentThings() {
    return Stream.of(
        Arguments.of(
            List.of("{'do':'move','nodes':'a','offset':[2,0,0]}"),
            List.of("{'do':'move','nodes':'b','offset':[-2,0,0]}")),
        Arguments.of(
            List.of("{'do':'delete','nodes':'a'}", "{'do':'place','model':'cube','name':'x'}"),
            List.of("{'do':'delete','nodes':'b'}", "{'do':'place','model':'sphere','name':'y'}")),
        Arguments.of(
            List.of("{'do':'set','models':'gate','field':'properties.hp','value':20}"),
            List.of(
                "{'do':'set','nodes':'c','field':'properties.team','value':'blue'}",
                "{'do':'move','nodes':'c/door','offset':[0,1,0]}")));
  }

  @ParameterizedTest
  @MethodSource("differentThings")
  void branchesThatChangeDifferentThingsMergeWithPlainGit(List<String> ours, List<String> theirs)
      throws Exception {
    assertThat(mergeWithPlainGit(ours, theirs)).isZero();
    assertBothArrived(level(), ours, theirs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dscene", "diorama"})
  void changesToDifferentFieldsOfOneNodeAndPartsOfOneForestAllArrive(String suffix) {
    List<String> ours =
        List.of(
            "{'do':'move','nodes':'c','offset':[0,0,3]}",
            "{'do':'set','nodes':'c','field':'properties.hp','value':1}",
            "{'do':'set','nodes':'c/door','field':'tint','value':'#ff0000'}",
            "{'do':'set','field':'environment.exposure','value':1}",
            "{'do':'paint-scatter','node':'wood','dabs':[{'centre':[-12,0,-12],'radius':2}]}");
    List<String> theirs =
        List.of(
            "{'do':'set','nodes':'c','field':'properties.team','value':'blue'}",
            "{'do':'set','nodes':'c/door','field':'tiling','value':[2,2]}",
            "{'do':'set','field':'environment.skyStrength','value':2}",
            "{'do':'paint-scatter','node':'wood','dabs':[{'centre':[12,0,12],'radius':2}]}");
    assertThat(mergeWithDiorama(suffix, ours, theirs)).isEmpty();
    Path merged = folder.resolve("ours." + suffix);
    assertBothArrived(merged, ours, theirs);
    Environment environment = Environment.of(Scenes.read(merged));
    assertThat(List.of(environment.exposure(), environment.skyStrength())).containsExactly(1f, 2f);
  }

  private static List<String> conflicts(State state) {
    return ConflictSummary.all(state.document(), new EditContext()).stream()
        .map(ConflictSummary::sentence)
        .toList();
  }

  private static Document resolved(State state, Resolve.Side side) {
    State after = state.after(new Resolve(List.of(), side));
    assertThat(conflicts(after)).isEmpty();
    return after.document();
  }

  @Test
  void aTrueConflictKeepsBothSidesThroughASave() {
    List<String> ours =
        List.of(
            "{'do':'set','nodes':'c','field':'position','value':[1,0,0]}",
            "{'do':'delete','nodes':'a'}",
            "{'do':'add-material','name':'red'}",
            "{'do':'set','nodes':'b','field':'material','value':'red'}");
    List<String> theirs =
        List.of(
            "{'do':'set','nodes':'c','field':'position','value':[2,0,0]}",
            "{'do':'place','model':'cube','name':'child','parent':'a'}",
            "{'do':'add-material','name':'blue'}",
            "{'do':'set','nodes':'b','field':'material','value':'blue'}");
    List<String> left = mergeWithDiorama("dscene", ours, theirs);
    assertThat(left)
        .containsExactlyInAnyOrder(
            "c, position: ours is [1, 0, 0], and theirs is [2, 0, 0]",
            "a: ours is deleted, and theirs is kept",
            "b, material: ours is red, and theirs is blue");
    State merged =
        Scenes.reopened(
            Scenes.open(folder.resolve("ours.dscene")), folder.resolve("saved.diorama"));
    assertThat(conflicts(merged)).containsExactlyInAnyOrderElementsOf(left);
    assertThat(content(resolved(merged, Resolve.Side.THEIRS)))
        .isEqualTo(content(Scenes.read(folder.resolve("theirs.dscene"))));
    assertThat(Scenes.names(resolved(merged, Resolve.Side.OURS)))
        .contains("b")
        .doesNotContain("a", "child");
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "diff3"})
  void aFileWithConflictMarkersOpensWithItsConflicts(String style) throws Exception {
    git("init");
    git("config", "merge.conflictStyle", style);
    assertThat(
            mergeWithPlainGit(
                List.of(
                    "{'do':'set','nodes':'c','field':'position','value':[1,0,0]}",
                    "{'do':'delete','nodes':'a'}"),
                List.of(
                    "{'do':'set','nodes':'c','field':'position','value':[2,0,0]}",
                    "{'do':'move','nodes':'a','offset':[0,1,0]}")))
        .isOne();
    assertThat(conflicts(Scenes.open(level())))
        .contains(
            "c, position: ours is [1, 0, 0], and theirs is [2, 0, 0]",
            "a: ours is deleted, and theirs is kept")
        .hasSize(2);
  }

  @Test
  void aNodeWhoseParentTheOtherBranchDeletedStaysAsAConflict() throws Exception {
    assertThat(
            mergeWithPlainGit(
                List.of("{'do':'delete','nodes':'c'}"),
                List.of("{'do':'place','model':'cube','name':'child','parent':'c'}")))
        .isZero();
    State merged = Scenes.open(level());
    assertThat(conflicts(merged)).containsExactly("child: ours is kept, and theirs is deleted");
    assertThat(Scenes.names(resolved(merged, Resolve.Side.OURS))).contains("child");
  }

  @Test
  void aChangedInstanceOutlastsABranchInWhichItCeasedToBe() throws Exception {
    Document first = Scenes.read(base("first.diorama"));
    String tree = first.nodes().name(first.nodes().children(Scenes.node(first, "wood")).get(0));
    assertThat(
            mergeWithPlainGit(
                List.of("{'do':'set','nodes':'wood','field':'scatter.density','value':0}"),
                List.of(
                    "{'do':'set','nodes':'%s','field':'tint','value':'#ff0000'}".formatted(tree))))
        .isZero();
    Document merged = Scenes.read(level());
    assertThat(Scenes.nodes(merged, "sphere.*")).hasSize(1);
    assertThat(World.of(merged).bounds(Scenes.node(merged, tree)))
        .isEqualTo(World.of(first).bounds(Scenes.node(first, tree)));
  }

  @Test
  void aDiffSaysWhatChangedInUsersWords() {
    Path old = base("old.dscene");
    Path fresh = folder.resolve("new.diorama");
    ProjectFile.write(Scenes.read(old), fresh, Progress.NONE);
    assertThat(ProjectDiff.between(old, fresh, ReadAccess.STRICT)).isEmpty();
    edit(
        fresh,
        1,
        "{'do':'move','nodes':'a','offset':[2,0,0]}",
        "{'do':'set','nodes':'c','field':'properties.hp','value':40}",
        "{'do':'set','nodes':'c/door','field':'rotation','value':[0,90,0]}",
        "{'do':'place','model':'cube','name':'loot','position':[4,0,2]}",
        "{'do':'set','nodes':'lawn','field':'name','value':'meadow'}",
        "{'do':'set','nodes':'wood','field':'scatter.density','value':2}",
        "{'do':'set','field':'environment.exposure','value':1}",
        "{'do':'delete','nodes':'c/post'}");
    assertThat(ProjectDiff.between(old, fresh, ReadAccess.STRICT))
        .containsExactlyInAnyOrder(
            "added loot (cube) at [4, 0, 2]",
            "moved a from [-8, 0, 0] to [-6, 0, 0]",
            "changed c: property hp to 40",
            "turned c/door to [0, 90, 0]°",
            "renamed lawn to meadow",
            "changed wood: scatter density from 1 to 2",
            "changed environment: exposure to 1",
            "deleted c/post");
  }

  static IntStream seeds() {
    // In this one, both sides take the same piece out of a set of rooms.
    IntStream rare = IntStream.of(128);
    return IntStream.concat(IntStream.range(0, Integer.getInteger("diorama.seeds", 30)), rare)
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyTwoBranchesMergeIntoAProjectThatOpensAndHasWhatOnlyOneChanged(int seed) {
    String suffix = seed % 2 == 0 ? ".dscene" : ".diorama";
    Path base = folder.resolve("base" + suffix);
    ProjectFile.write(new RandomEdits(seed, folder).after(25), base, Progress.NONE);
    Document old = Scenes.read(base);
    List<Document> sides = new ArrayList<>();
    for (String name : List.of("ours", "theirs")) {
      ProjectFile.write(
          new RandomEdits(1000L * (sides.size() + 1) + seed, folder).after(old, 8),
          base,
          folder.resolve(name + suffix),
          Progress.NONE);
      sides.add(Scenes.read(folder.resolve(name + suffix)));
    }
    List<String> left =
        ProjectMerge.merge(
            base, folder.resolve("ours" + suffix), folder.resolve("theirs" + suffix), null);
    Outcome<Document> merged = ProjectFile.read(folder.resolve("ours" + suffix));
    assertThat(merged.isPartial()).isFalse();
    assertThat(conflicts(new State(merged.value()))).hasSizeGreaterThanOrEqualTo(left.size());

    Map<Long, String> before = places(old, _ -> true);
    Map<Long, String> after = places(merged.value(), _ -> true);
    for (int side = 0; side < 2; side++) {
      Document own = sides.get(side);
      Map<Long, String> other = places(sides.get(1 - side), _ -> true);
      // Where the other side has unpacked a node or made it a prefab's part, the user must choose.
      // Choosing one side throughout may also delete what the other has put the node under.
      Map<Long, String> chosen =
          places(
              resolved(
                  new State(merged.value()), side == 0 ? Resolve.Side.OURS : Resolve.Side.THEIRS),
              _ -> true);
      places(
              own,
              node ->
                  (own.template(node) < 0 || own.placement(node) == node)
                      && Recipes.maker(own, node) < 0)
          .forEach((key, now) -> {
            if (!now.equals(before.get(key)) && Objects.equals(before.get(key), other.get(key))) {
              String onChoosing = chosen.getOrDefault(key, after.containsKey(key) ? now : null);
              assertThat(now).as(Keys.text(key) + " " + left).isIn(after.get(key), onChoosing);
            }
          });
    }
    for (Resolve.Side side : Resolve.Side.values()) {
      State settled =
          Scenes.reopened(
              new State(resolved(new State(merged.value()), side)),
              folder.resolve("settled.diorama"));
      Scenes.export(settled.document(), folder.resolve("out.glb"));
    }
  }

  /** By key, the name and the place of some nodes. */
  private static Map<Long, String> places(Document document, IntPredicate which) {
    return Scenes.nodes(document, "(?s).*")
        .filter(which)
        .boxed()
        .collect(
            Collectors.toMap(
                document::key,
                node ->
                    document.nodes().name(node) + document.nodes().local(node, new Matrix4x3d())));
  }
}
