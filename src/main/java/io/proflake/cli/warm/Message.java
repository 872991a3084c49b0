package io.proflake.cli.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** What a client and a warm session send each other. */
public record Message(Kind kind, byte[] bytes) {
  /**
   * The type of a message. HELLO and STOP must stay first and second, so that {@code stop} can end
   * a session that another release started.
   */
  public enum Kind {
    /** Session: the greeting. */
    HELLO,
    /** Client: end now. */
    STOP,
    /** Client: run a command. The words describe the terminal, and then are the arguments. */
    RUN,
    /** Session: the command has begun. A session that is busy hangs up instead. */
    STARTED,
    /** Session: write this to standard output, and reply. */
    OUT,
    /** Session: write this to standard error. */
    ERR,
    /** Session: reply with the next bytes of standard input, or with none at its end. */
    READ,
    /** Client: the reply to OUT or READ, if it worked. */
    DONE,
    /** Client: the reply otherwise, with the reason. */
    FAILED,
    /** Session: the command has ended with this exit code. */
    EXIT
  }

  public Message(Kind kind) {
    this(kind, new byte[0]);
  }

  public Message(Kind kind, String text) {
    this(kind, text.getBytes(UTF_8));
  }

  /** The words are joined with NUL, which no argument of a process can hold. */
  public Message(Kind kind, List<String> words) {
    this(kind, String.join("\0", words));
  }

  public String text() {
    return new String(bytes, UTF_8);
  }

  public List<String> words() {
    return List.of(text().split("\0", -1));
  }
}
