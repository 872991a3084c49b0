package io.proflake.platform;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An S3 server on loopback with one bucket, {@code lake}, and a made-up key. */
final class SeaweedFs {
  static final Map<String, String> S3A_SETTINGS =
      Map.of(
          "fs.s3a.endpoint", "http://127.0.0.1:8333",
          "fs.s3a.endpoint.region", "us-east-1",
          "fs.s3a.path.style.access", "true",
          "fs.s3a.access.key", "k",
          "fs.s3a.secret.key", "s",
          "fs.s3a.aws.credentials.provider",
              "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");

  private static final int S3_PORT = 8333;
  private static final int MASTER_PORT = 9333;
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "t", "credentials": [{"accessKey": "k", "secretKey": "s"}],
        "actions": ["Admin", "Read", "Write", "List"]}]}
      """;

  private SeaweedFs() {}

  static Child start(Path folder) throws IOException {
    // Fails if a port is taken, so that the test never talks to somebody else's server.
    for (int port : List.of(S3_PORT, MASTER_PORT, 8080, 8888)) {
      new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }

    Path identities = Files.writeString(folder.resolve("s3.json"), IDENTITIES);
    return new Child(
        new ProcessBuilder(
                Programs.words(
                    weed(),
                    "server",
                    "-dir=" + folder,
                    "-ip=127.0.0.1",
                    "-ip.bind=127.0.0.1",
                    "-master.telemetry=false",
                    "-s3",
                    "-s3.port.iceberg=0",
                    "-s3.config=" + identities))
            .directory(folder.toFile()));
  }

  static void createBucket(Child server) throws IOException, InterruptedException {
    server.await(SeaweedFs::isListening);
    Child.run(
            "sh",
            "-c",
            "echo 's3.bucket.create -name lake' | \"$0\" shell -master=127.0.0.1:" + MASTER_PORT,
            weed())
        .done();
  }

  private static boolean isListening() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), S3_PORT)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  private static Path weed() {
    return Programs.installed("seaweedfs/bin/weed");
  }
}
