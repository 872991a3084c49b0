package io.proflake.cli.launch;

import io.proflake.cli.print.Terminal;
import io.proflake.cli.warm.Connection;
import io.proflake.cli.warm.Message;
import io.proflake.cli.warm.Message.Kind;
import io.proflake.cli.warm.SessionFolder;
import io.proflake.cli.warm.SessionKey;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Has a warm session answer a question, starting one if need be, and lends it this process's
 * standard streams. Spark's classes are not on this JVM's class path.
 */
@SuppressWarnings("SystemOut")
public final class WarmClient {
  /** The exit code that tells the launcher to run the command in a process of its own. */
  private static final int RUN_COLD = 1;

  /** Added to the exit code of a command that was run. The launcher takes it off again. */
  private static final int ANSWERED = 64;

  private static final int FAILED = 1;
  private static final long START_SECONDS = 30;

  private final String[] args;
  private final Invocation invocation;
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  /**
   * Whether the command can safely be run again in a new process if the session fails. False once
   * it has printed results, read standard input, or started SQL that may have side effects.
   */
  private boolean repeatable = true;

  private WarmClient(String[] args) {
    this.args = args;
    this.invocation = Invocation.of(args);
  }

  public static void main(String[] args) {
    System.exit(new WarmClient(args).run());
  }

  private int run() {
    if (!invocation.suitsWarmSession()) {
      return RUN_COLD;
    }

    try (Connection session = connect()) {
      return session == null ? RUN_COLD : ANSWERED + ask(session);
    } catch (IOException | RuntimeException | LinkageError e) {
      // A LinkageError means a trimmed JRE, which cannot tell who is at a socket's other end.
      if (repeatable) {
        return RUN_COLD;
      }

      note("the warm session ended before the command did. Run the command again.");
      return ANSWERED + FAILED;
    }
  }

  /** Null if no session can be had. */
  private @Nullable Connection connect() throws IOException {
    SessionFolder folder = SessionFolder.ofThisUser();
    try {
      folder.prepare();
    } catch (IOException e) {
      note("running without a warm session: " + e.getMessage());
      return null;
    }

    String key = key();
    for (Path socket : folder.sockets(key)) {
      try {
        return Connection.to(socket);
      } catch (IOException dead) {
        Files.deleteIfExists(socket);
      }
    }

    return start(folder.newSocket(key));
  }

  private String key() throws IOException {
    SessionKey key =
        SessionKey.ofProcess()
            .fact(System.getProperty("proflake.limits", ""))
            .fact(
                System.getenv().getOrDefault("PROFLAKE_WORK", "").isEmpty()
                    ? WorkSize.of(invocation)
                    : "");
    for (String path : System.getProperty("proflake.files", "").split(File.pathSeparator)) {
      // A class path may name all the jars of a folder with a star.
      key.file(path.endsWith("/*") ? path.substring(0, path.length() - 2) : path);
    }

    return key.digest();
  }

  /** The launcher starts the session as it would start the command, but with another main class. */
  private @Nullable Connection start(Path socket) throws IOException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("proflake.launcher")));
    command.addAll(List.of(args));
    ProcessBuilder launcher =
        new ProcessBuilder(command)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    launcher.environment().put("PROFLAKE_SERVE", socket.toString());
    Process session = launcher.start();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    try {
      while (System.nanoTime() < deadline && !session.waitFor(20, TimeUnit.MILLISECONDS)) {
        Connection connection = Files.exists(socket) ? connectIfListening(socket) : null;
        if (connection != null) {
          note(
              "keeping Spark warm for the next question, until 'proflake stop' or ten idle minutes");
          return connection;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }

    // Whatever kept the session from starting, the cold run will meet it too and explain it.
    session.destroy();
    return null;
  }

  private static @Nullable Connection connectIfListening(Path socket) throws IOException {
    try {
      return Connection.to(socket);
    } catch (ConnectException notYet) {
      return null;
    }
  }

  private int ask(Connection session) throws IOException {
    session.send(new Request(Terminal.ofProcess(), List.of(args)).message());
    while (true) {
      Message message = session.receive();
      switch (message.kind()) {
        case STARTED -> repeatable = !invocation.isOpenEndedSql();
        case ERR -> System.err.write(message.bytes(), 0, message.bytes().length);
        case OUT, READ -> session.send(reply(message));
        case EXIT -> {
          return Integer.parseInt(message.text());
        }
        default -> throw new IOException("unexpected message " + message.kind());
      }
    }
  }

  private Message reply(Message request) {
    repeatable = false;
    try {
      if (request.kind() == Kind.OUT) {
        out.write(request.bytes());
        return new Message(Kind.DONE);
      }

      byte[] input = new byte[8192];
      return new Message(Kind.DONE, Arrays.copyOf(input, Math.max(0, System.in.read(input))));
    } catch (IOException e) {
      return new Message(Kind.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private static void note(String text) {
    System.err.println("proflake: " + text);
  }
}
