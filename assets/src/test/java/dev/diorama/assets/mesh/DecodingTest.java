package dev.diorama.assets.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodingTest {
  private static Accessor accessor(String hex, int stride, String members) {
    Accessor.View view = new Accessor.View(Blob.of(HexFormat.of().parseHex(hex)), stride);
    return Accessor.of(
        JsonCursor.of("accessors", 0, JsonText.parse(Blob.of("{" + members + "}"))), _ -> view);
  }

  @Test
  void interleavedSignedBytesAreNormalisedToNoLessThanMinusOne() {
    String members =
        "\"bufferView\":0,\"byteOffset\":1,\"componentType\":5120,\"normalized\":true,\"count\":2,\"type\":\"VEC2\"";
    assertThat(accessor("00807f00008100", 4, members).floats()).containsExactly(-1, 1, -1, 0);
  }

  @Test
  void eachColumnOfAByteMatrixBeginsOnAWord() {
    String members = "\"bufferView\":0,\"componentType\":5121,\"count\":1,\"type\":\"MAT2\"";
    assertThat(accessor("0102ffff0304ffff", 0, members).floats()).containsExactly(1, 2, 3, 4);
  }

  @Test
  void sparseValuesReplaceZerosAndTheirPlacesAreChecked() {
    String members =
        """
        "componentType":5121,"count":3,"type":"SCALAR","sparse":{"count":1,
        "indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":1}}
        """;
    assertThat(accessor("0209", 0, members).ints()).containsExactly(0, 0, 9);
    assertThatThrownBy(
            () -> accessor("0309", 0, members).checkSparse(JsonCursor.of("accessors", 0, null)))
        .hasMessageContainingAll("accessors[0].sparse.indices", "holds 3");
  }

  @Test
  void aCountThatNoBytesStandBehindIsRefusedBeforeAnythingIsAllocated() {
    assertThatThrownBy(
            () -> accessor("", 0, "\"componentType\":5126,\"count\":2000000000,\"type\":\"VEC3\""))
        .hasMessageContainingAll("accessors[0].count is 2000000000", "limit");
  }

  @ParameterizedTest
  @CsvSource({
    "POINTS, 01234",
    "LINES, 0123",
    "LINE_STRIP, 01122334",
    "LINE_LOOP, 0112233440",
    "TRIANGLES, 012",
    "TRIANGLE_STRIP, 012132234",
    "TRIANGLE_FAN, 120230340"
  })
  void everyModeBecomesAListAsTheSpecificationWindsIt(PrimitiveMode mode, String list) {
    Shape shape =
        new Shape(
            mode,
            Map.of(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, new float[15])),
            null);
    assertThat(shape.decode().indices())
        .isEqualTo(list.chars().map(digit -> digit - '0').toArray());
  }

  @Test
  void boxProjectionShowsTheImageUprightOnEachSide() {
    // Two triangles that share an edge: one faces +Z, the other +X.
    float[] corners = {0, 0, 1, 1, 0, 1, 1, 1, 1, 1, 0, 0};
    Shape shape =
        new Shape(
            PrimitiveMode.TRIANGLES,
            Map.of(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, corners)),
            AccessorFactory.indices(new int[] {0, 1, 2, 1, 3, 2}));
    BoxProjection box = BoxProjection.of(shape);
    assertThat(box.sources().stream()).containsExactly(0, 1, 2, 1, 3, 2);
    assertThat(box.shape().decode().uv0()).containsExactly(0, 1, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0);
  }
}
