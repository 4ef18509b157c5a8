package dev.diorama.editor.workspace.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.Exported;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.TestFront;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.value.Doc;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ScriptTest {
  @TempDir Path folder;
  private TestFront front;

  @BeforeEach
  void begin() {
    front = new TestFront(folder.resolve("home"));
    front.workspace.opening().newScene();
  }

  @AfterEach
  void close() {
    front.close();
  }

  private ScriptSession session(Document start, long seed) {
    return new ScriptSession(
        new State(start), Scenes.REGISTRY, ScriptHost.of(front.workspace), Keys.startingAt(seed));
  }

  private ScriptSession session() {
    return session(front.document(), 1);
  }

  private static JsonCursor say(ScriptSession session, String line) {
    JsonObject answer = session.answer(line.replace('\'', '"'));
    assertThat(answer.get("error")).as(line).isNull();
    return JsonCursor.of("", answer);
  }

  private static Document document(ScriptSession session) {
    return session.result("", _ -> {}).state().document();
  }

  /** The classes in a folder or at the root of a jar. */
  private static List<Class<?>> classesUnder(Path root) throws Exception {
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        String name = root.relativize(file).toString().replaceAll("[/\\\\]", ".");
        if (name.matches("dev\\..*(?<!-info)\\.class")) {
          classes.add(Class.forName(FileNames.stem(name), false, Command.class.getClassLoader()));
        }
      }
    }
    return classes;
  }

  @Test
  void everyCommandIsRegisteredAndAmongTheRandomEdits() throws Exception {
    Path code = Path.of(Command.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> all;
    try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code)) {
      all = classesUnder(jar == null ? code : jar.getPath("/"));
    }
    all.removeIf(type -> !Command.class.isAssignableFrom(type) || type.isInterface());
    assertThat(all).hasSizeGreaterThan(50);
    List<Class<?>> registered =
        Scenes.REGISTRY.chapters().stream()
            .<Class<?>>flatMap(chapter -> chapter.commands().stream())
            .toList();
    assertThat(registered)
        .containsAll(all.stream().filter(type -> type != SetField.class).toList())
        .allMatch(type ->
            !type.getAnnotation(Doc.class)
                .value()
                .isEmpty()); // Those of this package ask, write or go back, and edit nothing.
    assertThat(new ArrayList<Class<?>>(new RandomEdits(0, folder).commands()))
        .containsAll(
            all.stream()
                .filter(type -> !type.getPackageName().equals(getClass().getPackageName()))
                .toList());
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("diorama.seeds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aReplayOfRandomCommandsGivesTheSameExportAndSoDoUndoAndRedo(int seed) {
    RandomEdits edits = new RandomEdits(seed, folder).replayable();
    History history = edits.history(edits.start(), _ -> {});
    Document first = history.state().document();
    ScriptSession session = session(first, seed);
    List<Document> states = new ArrayList<>(List.of(first));
    for (int step = 0; step < 40; step++) {
      edits.step(history);
      JsonObject answer = session.answer(edits.sent().getLast());
      assertThat(answer.get("error")).as(edits.sent().getLast()).isNull();
      if (history.position() == states.size()) {
        states.add(history.state().document());
      }
    }
    assertSameExport(document(session), states.getLast());
    int steps = session.result("", _ -> {}).steps().size();
    assertThat(steps).isEqualTo(states.size() - 1);
    IntStream.range(0, 7).forEach(_ -> say(session, "{'do':'undo'}"));
    assertSameExport(document(session), states.get(steps - 7));
    IntStream.range(0, 7).forEach(_ -> say(session, "{'do':'redo'}"));
    assertSameExport(document(session), states.getLast());
  }

  private void assertSameExport(Document actual, Document expected) {
    assertThat(Exported.tree(Scenes.export(actual, folder.resolve("a.glb"))))
        .isEqualTo(Exported.tree(Scenes.export(expected, folder.resolve("b.glb"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
"""
{'do':'plase','model':'cube'} | no command 'plase'. Did you mean 'place'?
{'do':'place','model':'cube','postion':[0,0,0]} | Did you mean 'position'?
{'do':'place','model':'cubes'} | Did you mean 'cube'?
{'do':'place'} | model is missing
{'do':'place','model':'cube','position':[1,2]} | position is [1,2], but must be 3 numbers
{'do':'set','nodes':['box'],'field':'rotaton','value':[0,0,0]} | Did you mean 'rotation'?
{'do':'set','nodes':['box'],'field':'density','value':1} | Did you mean 'scatter.density'?
{'do':'set','nodes':['box'],'field':'light.range','value':1} | no light.range to set on box
{'do':'set','field':'name','value':'x'} | needs either nodes or models
{'do':'delete','nodes':['box','bax']} | Did you mean 'box'?
{'do':'delete','nodes':['twin']} | More than one node
{'do':'delete','nodes':['00000000000000ff']} | no node with the key
{'do':'redo'} | nothing to redo
{'do':'undo'} {'do':'undo'} | one command on each line
[1] | A command is an object
place cube | JSON is damaged
""")
  void aMistakeIsRefusedWithTheNearestRightNameAndChangesNothing(String line, String error) {
    ScriptSession session = session();
    Stream.of("box", "twin", "twin")
        .forEach(name -> say(session, "{'do':'place','model':'cube','name':'%s'}".formatted(name)));
    assertThat(session.answer(line.replace('\'', '"')).text("error"))
        .contains(error.replace('\'', '"'));
    assertThat(Scenes.names(document(session))).containsExactly("box", "twin", "twin");
  }

  @Test
  void queriesSeeWhatWasJustPlaced() {
    ScriptSession session = session();
    String floor =
        say(session, "{'do':'place','model':'ground','position':[0,2,0]}").get("node").text();
    String box =
        say(
                session,
                "{'do':'place','model':'cube','name':'box','position':[1,0,1],'parent':'%s'}"
                    .formatted(floor))
            .get("node")
            .text();
    say(session, "{'do':'set','nodes':['box'],'field':'properties.hp','value':40}");
    say(session, "{'do':'set','nodes':['box'],'field':'position.y','value':1,'operation':'add'}");
    assertThat(JsonText.write(say(session, "{'do':'find','query':'hp=40'}").get("nodes").value()))
        .isEqualTo(
            "[{'key':'%s','name':'box','position':[1,3,1],'parent':'%s','model':'cube'}]"
                .formatted(box, floor)
                .replace('\'', '"'));
    JsonCursor hit = say(session, "{'do':'ray','origin':[1,10,1]}").get("hit");
    assertThat(List.of(hit.get("node").text(), hit.get("distance").precise()))
        .containsExactly(box, 6.0);
    assertThat(say(session, "{'do':'ray','origin':[50,10,1]}").get("hit").exists()).isFalse();
    assertThat(say(session, "{'do':'bounds','nodes':'box'}").get("max").vector())
        .isEqualTo(new Vector3d(1.5, 4, 1.5));
    assertThat(
            say(session, "{'do':'get','nodes':'selection'}")
                .get("values")
                .elements()
                .getFirst()
                .get("properties.hp")
                .integer())
        .isEqualTo(40);
    assertThat(say(session, "{'do':'library'}").get("models").elements())
        .extracting(model -> model.get("name").text())
        .contains("cube", "ground");
  }

  @Test
  void aKeyLastsThroughUndoRedoAndASaveAndIsNotGivenOutAgain() {
    ScriptSession session = session();
    String first = say(session, "{'do':'place','model':'cube'}").get("node").text();
    String second = say(session, "{'do':'place','model':'cube'}").get("node").text();
    say(session, "{'do':'undo'}");
    say(session, "{'do':'redo'}");
    say(session, "{'do':'set','nodes':'%s','field':'name','value':'kept'}".formatted(second));
    say(
        session,
        "{'do':'export','path':'%s'}".formatted(Scenes.escaped(folder.resolve("a.diorama"))));
    say(session, "{'do':'undo'}");
    say(session, "{'do':'undo'}");
    assertThat(say(session, "{'do':'place','model':'cube'}").get("node").text())
        .isNotIn(first, second);
    Document saved = Scenes.read(folder.resolve("a.diorama"));
    assertThat(Keys.text(saved.key(Scenes.node(saved, "kept")))).isEqualTo(second);
  }

  @Test
  void stepsThatAreCopiedFromTheHistoryDoTheSameAsAScript() {
    Document first = front.document();
    History history = front.workspace.session().history();
    for (String command :
        List.of(
            "{'do':'place','model':'cube'}",
            "{'do':'set','nodes':'cube_0001','field':'tint','value':'#ff0000'}",
            "{'do':'duplicate','nodes':'selection'}",
            "{'do':'move','nodes':'cube_0002','offset':[2,0,0]}")) {
      history.apply(Scenes.change(history.state(), command));
    }
    String text = CopiedSteps.text(history.steps());
    assertThat(text)
        .startsWith("{\"do\":\"place\",\"model\":\"cube\"}\n")
        .contains("\"nodes\":[\"cube_0002\"]");
    ScriptSession session = session(first, 1);
    text.lines().forEach(line -> say(session, line));
    assertSameExport(document(session), front.document());
  }

  private List<String> run(String program) {
    List<String> errors = new ArrayList<>();
    new ScriptRunner(front.workspace, Scenes.REGISTRY)
        .run(
            TestModels.write(folder.resolve("script.sh"), Blob.of(program)),
            errors::addAll,
            () -> {});
    front.await();
    return errors;
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs sh")
  void aProgramIsOneStepAlsoIfItNeverReadsItsAnswers() {
    assertThat(
            run(
                "yes '{\"do\":\"place\",\"model\":\"cube\"}' | head -5000; echo oops; echo why >&2; exit 3"))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Line 5001"),
            end -> assertThat(end).isEqualTo("script.sh ended with the status 3. why"));
    assertThat(Scenes.names(front.document())).hasSize(5000);
    assertThat(front.workspace.session().history().labels()).containsExactly("Run script.sh");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs sh")
  void aProgramKeepsItsWorkIfARecipeRefusesItsLastPlacement() {
    List<String> errors =
        run(
            """
            cat <<END
            {"do":"place","model":"cube","name":"lawn"}
            {"do":"scatter","name":"stones","models":["sphere"],"over":["lawn"],"density":4}
            {"do":"place","model":"cube","name":"plain","parent":"lawn","scale":[90000,1,90000]}
            END
            """);
    assertThat(errors)
        .singleElement()
        .asString()
        .endsWith("So the previous command was taken back.");
    assertThat(Scenes.names(front.document())).contains("lawn", "stones").doesNotContain("plain");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs sh")
  void aCancelledProgramIsStoppedAndChangesNothing() {
    Document before = front.document();
    Path answered = folder.resolve("answered");
    Runnable cancel =
        new ScriptRunner(front.workspace, Scenes.REGISTRY)
            .run(
                TestModels.write(
                    folder.resolve("script.sh"),
                    Blob.of(
                        "echo '{\"do\":\"place\",\"model\":\"cube\"}'; read answer; touch '%s'; sleep 600"
                            .formatted(answered))),
                errors -> front.warnings.add("ended"),
                () -> {});
    while (!Files.exists(answered)) {
      front.runNext(0);
    }
    cancel.run();
    assertThat(front.await().document()).isSameAs(before);
    assertThat(front.warnings).isEmpty();
    front.workspace.session().apply(new Place(1, new Vector3d()));
    assertThat(front.workspace.session().history().labels()).containsExactly("Place");
  }
}
