package dev.diorama.assets;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that cannot be done. The message is for the user, and is shown with no stack trace. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String message) {
    this(message, null);
  }

  public Refusal(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** A failure to {@code verb} a file, with the system's reason in plain words. */
  public static Refusal cannot(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _ -> "a file is in the way";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> cause.getMessage();
        };
    return new Refusal("Cannot %s %s: %s.".formatted(verb, file, reason), cause);
  }

  /** A failure to write, with advice. Java tells a full or read-only disk only by its message. */
  public static Refusal cannotWrite(Path file, IOException cause) {
    String words = String.valueOf(cause.getMessage());
    String advice;
    if (words.endsWith("No space left on device") || words.endsWith("quota exceeded")) {
      advice = "Free some space on that disk, or use another.";
    } else if (cause instanceof AccessDeniedException || words.endsWith("Read-only file system")) {
      advice = "Make that place writable, or use another.";
    } else {
      advice = "Use another place.";
    }
    return new Refusal(cannot("write", file, cause).getMessage() + " " + advice, cause);
  }

  /** A clause about a file's content, to which {@link #in} adds the file. */
  public static Refusal damaged(String detail) {
    return new Refusal("it is damaged (%s).".formatted(detail));
  }

  /** Runs a step, and puts {@code place} before the message of any refusal that it throws. */
  public static <T> T withContext(Object place, Supplier<T> step) {
    try {
      return step.get();
    } catch (Refusal e) {
      throw e.in(place);
    }
  }

  /** This refusal with a file, or a place in one, before its message. */
  public Refusal in(Object place) {
    return new Refusal(place + ": " + getMessage(), this);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
