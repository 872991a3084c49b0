package io.proflake.cli.launch;

import io.proflake.cli.command.CommandRunner;
import io.proflake.cli.print.Console;
import io.proflake.cli.session.WarmSpark;
import io.proflake.cli.warm.Connection;
import io.proflake.cli.warm.Message;
import io.proflake.cli.warm.Message.Kind;
import io.proflake.cli.warm.SessionFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.output.ProxyOutputStream;

/** A warm session: a JVM that keeps its Spark running, and runs its clients' commands in turn. */
public final class WarmServer {
  private static final Duration IDLE_LIMIT =
      Duration.ofSeconds(Long.getLong("proflake.idle.seconds", 600));
  private static final Duration IDLE_BEFORE_SHRINKING = Duration.ofSeconds(10);

  /** How long a command may take to stop after Ctrl-C, before the whole session is ended. */
  private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(2);

  /** How long a client waits while the session tidies up, before it runs its command cold. */
  private static final Duration TIME_TO_GET_READY = Duration.ofSeconds(1);

  private final Path socket;
  private final WarmSpark spark = WarmSpark.enable();
  private final Semaphore turn = new Semaphore(1);
  private final SwitchedStream log = new SwitchedStream();
  private volatile long lastUseNanos = System.nanoTime();
  private volatile boolean shrunk;

  private WarmServer(Path socket) {
    this.socket = socket;
  }

  /** The only argument is the socket to listen on. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try {
      new WarmServer(Path.of(args[0])).serve();
    } finally {
      System.exit(0);
    }
  }

  private void serve() throws IOException, InterruptedException {
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
    SessionFolder folder = SessionFolder.ofThisUser();
    folder.prepare();
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    Runtime.getRuntime().addShutdownHook(new Thread(this::stopListening));
    listener.bind(UnixDomainSocketAddress.of(socket));
    UserPrincipal user = Files.getOwner(socket);
    folder.trim();
    inBackground(() -> accept(listener, user));
    waitUntilUnwanted();
  }

  /** Returns, with no command running, once the socket is gone or has been idle for too long. */
  private void waitUntilUnwanted() throws InterruptedException {
    while (true) {
      TimeUnit.SECONDS.sleep(1);
      if (turn.tryAcquire()) {
        long idleNanos = System.nanoTime() - lastUseNanos;
        if (idleNanos > IDLE_LIMIT.toNanos() || !Files.exists(socket)) {
          return;
        }

        turn.release();
        if (idleNanos > IDLE_BEFORE_SHRINKING.toNanos() && !shrunk) {
          shrunk = true;
          IdleMemory.giveBack();
        }
      }
    }
  }

  private void accept(ServerSocketChannel listener, UserPrincipal user) {
    try {
      while (true) {
        SocketChannel channel = listener.accept();
        inBackground(() -> talk(channel, user));
      }
    } catch (IOException e) {
      stopListening();
    }
  }

  private void talk(SocketChannel channel, UserPrincipal user) {
    try (channel) {
      Connection client = Connection.accepted(channel, user);
      Message message = client.receive();
      if (message.kind() == Kind.STOP) {
        System.exit(0);
      } else if (turn.tryAcquire(TIME_TO_GET_READY.toMillis(), TimeUnit.MILLISECONDS)) {
        run(Request.of(message), client);
      }
    } catch (IOException | InterruptedException e) {
      // The client has gone, or was another user's.
    }
  }

  /**
   * Runs one client's command. Afterwards it releases {@code turn} for the next client if the
   * session can be reused, and otherwise ends the JVM.
   */
  private void run(Request request, Connection client) {
    boolean reusable = false;
    AtomicBoolean finished = new AtomicBoolean();
    ClientStreams streams = new ClientStreams(client);
    inBackground(
        () -> {
          streams.relayReplies();
          cancelUntil(finished);
        });
    try {
      socket.toFile().setLastModified(System.currentTimeMillis());
      sendIfThere(client, new Message(Kind.STARTED));
      log.switchTo(streams.err());
      int code =
          CommandRunner.run(
              request.args().toArray(new String[0]),
              new Console(streams.in(), streams.out(), streams.err(), request.terminal()));
      log.switchTo(OutputStream.nullOutputStream());
      finished.set(true);
      if (!spark.isUnchanged()) {
        // The command changed state that Spark sessions share. Stop listening before the client
        // exits, so that its next command cannot connect to this session.
        stopListening();
      }

      sendIfThere(client, new Message(Kind.EXIT, Integer.toString(code)));
      reusable = Files.exists(socket) && spark.getReady(TIME_TO_CANCEL);
    } finally {
      if (!reusable) {
        System.exit(0);
      }

      lastUseNanos = System.nanoTime();
      shrunk = false;
      turn.release();
    }
  }

  /** A client that goes before its command has finished was interrupted or killed. */
  private void cancelUntil(AtomicBoolean finished) {
    long deadline = System.nanoTime() + TIME_TO_CANCEL.toNanos();
    while (spark.cancelJobsUnless(finished::get)) {
      if (System.nanoTime() > deadline) {
        System.exit(0);
      }

      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
  }

  private static void sendIfThere(Connection client, Message message) {
    try {
      client.send(message);
    } catch (IOException gone) {
      // The thread that reads from the client notices too, and cancels the command.
    }
  }

  private void stopListening() {
    socket.toFile().delete();
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "warm session");
    thread.setDaemon(true);
    thread.start();
  }

  /** Standard error, where a log that the user has configured goes: the current client's. */
  private static final class SwitchedStream extends ProxyOutputStream {
    SwitchedStream() {
      super(OutputStream.nullOutputStream());
    }

    void switchTo(OutputStream target) {
      out = target;
    }
  }
}
