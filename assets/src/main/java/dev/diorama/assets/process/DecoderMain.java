package dev.diorama.assets.process;

import dev.diorama.assets.Refusal;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The child process. Its main thread only reads requests, so it sees at once when the pipe closes,
 * however the parent has ended and whatever a decoder is doing.
 */
final class DecoderMain {
  private static final int IDLE_SECONDS = 60;

  /** The libraries recurse over a scene's hierarchy. Only the part that is used takes memory. */
  private static final long STACK_BYTES = 256 << 20;

  private DecoderMain() {}

  public static void main(String[] unused) {
    BlockingQueue<DecoderMessage> requests = new LinkedBlockingQueue<>();
    OutputStream replies =
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    System.setOut(System.err);
    new Thread(null, () -> serve(requests, replies), "decoder", STACK_BYTES).start();
    try {
      while (true) {
        requests.add(DecoderMessage.readFrom(System.in));
      }
    } catch (IOException _) {
      // The parent has gone.
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void serve(BlockingQueue<DecoderMessage> requests, OutputStream replies) {
    try {
      new DecoderMessage(DecoderMessage.Type.READY, "").writeTo(replies);
      for (DecoderMessage request;
          (request = requests.poll(IDLE_SECONDS, TimeUnit.SECONDS)) != null; ) {
        answer(request).writeTo(replies);
      }
    } catch (IOException | InterruptedException _) {
      // The parent has gone.
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static DecoderMessage answer(DecoderMessage request) {
    try {
      Constructor<? extends IsolatedDecoder> constructor =
          Class.forName(request.text()).asSubclass(IsolatedDecoder.class).getDeclaredConstructor();
      constructor.setAccessible(true);
      return new DecoderMessage(
          DecoderMessage.Type.RESULT, "", constructor.newInstance().decode(request.parts()));
    } catch (Refusal e) {
      return new DecoderMessage(DecoderMessage.Type.REFUSAL, e.getMessage());
    } catch (ReflectiveOperationException | LinkageError e) {
      return new DecoderMessage(DecoderMessage.Type.UNAVAILABLE, e.toString());
    } catch (RuntimeException | VirtualMachineError e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      return new DecoderMessage(DecoderMessage.Type.CRASH, trace.toString());
    }
  }
}
