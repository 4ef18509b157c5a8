package dev.diorama.assets.process;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.util.List;

/**
 * Code that runs only in a child process, which makes one for each job through its constructor of
 * no arguments. It is given all that it needs as bytes, and opens no file.
 */
public interface IsolatedDecoder {
  /** A {@link Refusal} that it throws is thrown again in the parent. */
  List<Blob> decode(List<Blob> input);
}
