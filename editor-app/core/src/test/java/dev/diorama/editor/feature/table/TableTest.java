package dev.diorama.editor.feature.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
  private static final String PLOTS =
"""
id,model,x,y,z,turn,scale,tint,owner,price,sold,zip
007,cube,1.5,0,-2.25,90,2,#ff0000,Zoë,1200.5,true,01234
b,sphere,3,1,4,,,,=SUM(A1),7,false,99999
""";

  @TempDir Path folder;

  private Path file(String text) {
    return TestModels.write(folder.resolve("plots.csv"), Blob.of(text));
  }

  private State add(String text) {
    return Scenes.send(
        Scenes.withShapes(), "{'do': 'table', 'path': '%s'}".formatted(Scenes.escaped(file(text))));
  }

  private static List<String> describe(State state) {
    Document document = state.document();
    return Scenes.nodes(document, "007|b|c")
        .mapToObj(node ->
            "%s %s %s %s"
                .formatted(
                    document.nodes().name(node),
                    document.library().require(document.placedModel(node)).name(),
                    GltfComponents.TRANSFORM.stream()
                        .map(each -> each.get(document, node))
                        .toList(),
                    List.of(document.look(node), document.nodes().rest(node))))
        .sorted()
        .toList();
  }

  @Test
  void aRowIsAnInstanceWithTypedProperties() {
    Document document = add(PLOTS).document();
    int plot = Scenes.node(document, "007");
    assertThat(document.nodes().translation(plot, new Vector3d()))
        .isEqualTo(new Vector3d(1.5, 0, -2.25));
    assertThat(EulerAngles.of(document.nodes().rotation(plot, new Quaterniond())).y)
        .isCloseTo(90, within(1e-4));
    assertThat(document.nodes().scale(plot, new Vector3d())).isEqualTo(new Vector3d(2));
    assertThat(document.look(plot).slot(0).tint()).isEqualTo(Rgba.ofSrgb(0xff0000));
    assertThat(document.nodes().rest(plot).object("extras").toString())
        .isEqualTo("{\"owner\":\"Zoë\",\"price\":1200.5,\"sold\":true,\"zip\":\"01234\"}");
  }

  @Test
  void filesAsPeopleSaveThemGiveTheSameScene() {
    List<String> clean = describe(add(PLOTS));
    String german = PLOTS.replace(',', ';').replace('.', ',').replace("1200,5", "1.200,5");
    for (String text :
        List.of(
            german,
            PLOTS.replace(',', '\t'),
            "\ufeff" + PLOTS.replace("\n", "\r\n"),
            "Plots, week 3\n\n" + german.replace("\n", "\n;;;\n\n"),
            PLOTS
                .replace("id,model,x", " ID , Model ,X")
                .replace("cube", "Cube.glb")
                .replace("true", "TRUE"))) {
      assertThat(describe(add(text))).as(text).isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "b,sphere|b,spere|row 3, column model: There is no model \"spere\". Did you mean \"sphere\"?",
        "b,sphere|007,sphere|row 3, column id: \"007\" is the id of row 2 too.",
        "3,1,4|3,one,4|row 3, column y: \"one\" is no number.",
        "1.5,0|1,5,0|row 2, column 13: the row has more cells than there are headings.",
        "y,z|y,north|it has no column \"z\""
      })
  void aMistakeIsNamedByItsRowAndColumn(String right, String wrong, String message) {
    assertThatThrownBy(() -> add(PLOTS.replace(right, wrong)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("plots.csv")
        .hasMessageContaining(message);
  }

  @Test
  void aNumberThatCouldBeTwoIsRefused() {
    assertThatThrownBy(() -> add("id,model,x,z\na,cube,\"1,234\",0\n"))
        .hasMessageContaining("could be 1234 or 1.234");
  }

  @Test
  void aColumnWithAnyWordIsTextWhateverComesFirstInIt() {
    Document document =
        add("id,model,x,z,rooms\na,cube,0,0,\"1,234\"\nb,cube,1,0,none\n").document();
    assertThat(document.nodes().rest(Scenes.node(document, "a")).object("extras").toString())
        .isEqualTo("{\"rooms\":\"1,234\"}");
  }

  @Test
  void modelsOfOneNameAreToldApartByTheirKits() {
    List<String> kits = List.of("town", "old/town", "");
    State state =
        Scenes.empty()
            .after(
                new LibraryUpdate(
                    kits.stream()
                        .map(kit -> new ModelFile("box", kit, BasicShape.CUBE.model()))
                        .toList(),
                    List.of()));
    for (LibraryModel model : state.document().library().models()) {
      state = state.after(new Place(model.root(), new Vector3d()));
    }
    Path out = folder.resolve("out.csv");
    new TableWriter(World.of(state.document()), state.document().roots()).write(out, _ -> {});
    Document back =
        Scenes.send(state, "{'do': 'table', 'path': '%s'}".formatted(Scenes.escaped(out)))
            .document();
    assertThat(
            back.children(Scenes.node(back, "out")).stream()
                .mapToObj(node -> back.library().require(back.placedModel(node)).category()))
        .containsExactlyInAnyOrderElementsOf(kits);
  }

  @Test
  void aChangedFileComesInByIdAroundChangesByHand() {
    State state =
        Scenes.send(
            add(PLOTS),
            "{'do': 'set', 'nodes': ['007'], 'field': 'position', 'value': [9, 9, 9]}",
            "{'do': 'set', 'nodes': ['007'], 'field': 'properties.owner', 'value': 'me'}");
    state = Scenes.reopened(state, folder.resolve("p.dscene"));
    file("id,model,x,z,owner,price\nc,cube,0,0,,1\n007,sphere,5,5,Ann,300\n");
    Document document = Scenes.send(state, "{'do': 'reload'}").document();
    int plot = Scenes.node(document, "007");
    assertThat(Scenes.names(document)).containsExactly("plots", "c", "007");
    assertThat(document.library().require(document.placedModel(plot)).name()).isEqualTo("sphere");
    assertThat(document.nodes().translation(plot, new Vector3d())).isEqualTo(new Vector3d(9));
    assertThat(document.nodes().rest(plot).object("extras").toString())
        .isEqualTo("{\"owner\":\"me\",\"price\":300}");

    State before = state;
    file("id,model,x,z\nc,nothing,0,0\n");
    assertThatThrownBy(() -> Scenes.send(before, "{'do': 'reload'}"))
        .hasMessageContaining("row 2, column model");
  }

  @Test
  void markersVolumesAndLightsArePlacedAndKeepTheirChanges() {
    String rows = "id,model,x,z,team\na,marker,1,2,%s\nb,Volume,0,0,\nc,spot light,0,0,\n";
    State state =
        Scenes.send(
            add(rows.formatted("red")),
            "{'do': 'set', 'nodes': ['c'], 'field': 'light.intensity', 'value': 7}");
    state = Scenes.reopened(state, folder.resolve("p.dscene"));
    file(rows.formatted("blue") + "d,point light,0,0,\n");
    Document document = Scenes.send(state, "{'do': 'reload'}").document();

    assertThat(document.nodes().rest(Scenes.node(document, "a")).object("extras").toString())
        .isEqualTo("{\"team\":\"blue\",\"diorama\":{\"role\":\"marker\"}}");
    assertThat(Role.VOLUME.isOf(document.nodes().rest(Scenes.node(document, "b")))).isTrue();
    assertThat(new Lights().in(World.of(document)))
        .satisfiesExactly(
            spot -> {
              assertThat(spot.light().intensity()).isEqualTo(7);
              assertThat(spot.direction().y()).isCloseTo(-1, within(1e-6));
            },
            point -> assertThat(point.light().type()).isEqualTo(Light.Type.POINT));
    assertThat(
            new Lights()
                .in(
                    World.of(
                        Scenes.open(Scenes.export(document, folder.resolve("p.glb"))).document())))
        .hasSize(2);
  }

  @Test
  void rowsStandAboveTheirSurfacesAndFollowThem() {
    State state =
        Scenes.send(
            add("id,model,x,y,z\na,cube,1,0.5,1\n"),
            "{'do': 'terrain', 'name': 'land', 'size': [16, 16]}",
            "{'do': 'set', 'nodes': ['plots'], 'field': 'table.over', 'value': ['land']}",
            "{'do': 'sculpt', 'node': 'land', 'brush': 'flatten', 'points': [[1, 1]], 'radius': 6, 'strength': 1, 'height': 3}");
    Document document = state.document();
    double ground =
        Ground.of(World.of(document), Scenes.node(document, "land"), new EditContext())
            .height(1, 1);

    assertThat(ground).isGreaterThan(1);
    assertThat(document.nodes().translation(Scenes.node(document, "a"), new Vector3d()).y)
        .isCloseTo(ground + 0.5, within(1e-5));
  }

  @Test
  void anExportedTableReadsBackAndItsTextIsNoFormula() throws IOException {
    State state = add(PLOTS);
    Path out = folder.resolve("out.csv");
    new TableWriter(World.of(state.document()), state.document().roots())
        .write(
            out,
            warning -> {
              throw new AssertionError(warning);
            });
    assertThat(Files.readString(out)).contains(",'=SUM(A1),").contains(",-2.25,");
    assertThat(describe(add(Files.readString(out)))).isEqualTo(describe(state));
  }
}
