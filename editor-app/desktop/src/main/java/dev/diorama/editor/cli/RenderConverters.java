package dev.diorama.editor.cli;

import dev.diorama.assets.image.Images;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.RenderPicture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of {@code render}'s options. */
final class RenderConverters {
  private RenderConverters() {}

  static final class Size implements ITypeConverter<Images.Size> {
    @Override
    public Images.Size convert(String text) {
      Matcher sides = match(text, "([1-9]\\d{0,8})[xX]([1-9]\\d{0,8})", "a size like 1920x1080");
      var size =
          new Images.Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
      if (Math.max(size.width(), size.height()) > Images.MAX_SIDE) {
        throw not(text, "within %d pixels a side".formatted(Images.MAX_SIDE));
      }
      return size;
    }
  }

  static final class Point implements ITypeConverter<Vector3dc> {
    @Override
    public Vector3dc convert(String text) {
      Matcher parts = match(text, "([^,]+),([^,]+),([^,]+)", "a point like 1,2.5,-3");
      return new Vector3d(finite(parts.group(1)), finite(parts.group(2)), finite(parts.group(3)));
    }
  }

  static final class FieldOfView implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      double degrees = finite(text);
      if (degrees <= 0 || degrees >= 180) {
        throw not(text, "an angle between 0 and 180 degrees");
      }
      return degrees;
    }
  }

  static final class Seconds implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return finite(text);
    }
  }

  static final class Stops implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      double stops = finite(text);
      Doc range = RecordType.of(Environment.class).member("exposure").doc();
      if (stops < range.min() || stops > range.max()) {
        throw not(text, "from %.0f to %.0f".formatted(range.min(), range.max()));
      }
      return stops;
    }
  }

  static final class Background implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (Backdrop.parse(text).isEmpty()) {
        throw not(text, "a colour like 20a0ff, or transparent");
      }
      return text;
    }
  }

  static final class Samples implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return Integer.valueOf(match(text, "[14]", "1 or 4").group());
    }
  }

  static final class Frames implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return count(text, 999_999);
    }
  }

  static final class Paths implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return count(text, RenderPicture.MAX_PATHS);
    }
  }

  private static int count(String text, int most) {
    String wanted = "a count from 1 to " + most;
    int count = Integer.parseInt(match(text, "[1-9]\\d{0,8}", wanted).group());
    if (count > most) {
      throw not(text, wanted);
    }
    return count;
  }

  private static double finite(String text) {
    try {
      double number = Double.parseDouble(text);
      if (Float.isFinite((float) number)) {
        return number;
      }
      throw not(text, "finite");
    } catch (NumberFormatException _) {
      throw not(text, "a number");
    }
  }

  private static Matcher match(String text, String pattern, String wanted) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    if (!matcher.matches()) {
      throw not(text, wanted);
    }
    return matcher;
  }

  private static TypeConversionException not(String text, String wanted) {
    return new TypeConversionException("'%s' is not %s".formatted(text, wanted));
  }
}
