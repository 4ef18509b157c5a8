package dev.diorama.assets.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/** Relative paths as glTF spells them. */
public final class Uris {
  private static final Pattern BARE_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");

  private Uris() {}

  /** Undoes percent-encoding. A plus, and a percent sign that encodes nothing, stay as they are. */
  public static String decode(String uri) {
    return URLDecoder.decode(
        BARE_PERCENT.matcher(uri).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  public static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
