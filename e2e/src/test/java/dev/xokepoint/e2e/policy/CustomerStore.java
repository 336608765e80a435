package dev.xokepoint.e2e.policy;

import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Fetch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/// A customer's own OpenFGA, in memory, where a `user` can be `writer` of a `repo`.
public final class CustomerStore implements AutoCloseable {
    public static final String KEY = "canary-store-key";

    private final Process process;
    private final String url = "http://127.0.0.1:" + freePort();
    private final String id;

    /// Runs the same program as the instance does.
    CustomerStore(Instance instance) throws IOException, InterruptedException {
        this(instance.pid("openfga"));
    }

    /// Runs the same program as this OpenFGA process does.
    public CustomerStore(long openFga) throws IOException, InterruptedException {
        String binary = ProcessHandle.of(openFga).orElseThrow().info().command().orElseThrow();
        process = new ProcessBuilder(
                        binary,
                        "run",
                        "--grpc-addr=127.0.0.1:" + freePort(),
                        "--http-addr=" + URI.create(url).getAuthority(),
                        "--metrics-enabled=false",
                        "--playground-enabled=false",
                        "--authn-method=preshared",
                        "--authn-preshared-keys=" + KEY)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().ignoreExceptions()
                .until(() ->
                        Fetch.json(HttpRequest.newBuilder(URI.create(url + "/healthz")), Duration.ofSeconds(1), 1000)
                                        .join()
                                        .length
                                > 0);
        id = post("/stores", "{\"name\":\"app\"}").get("id").asString();
        post("/stores/" + id + "/authorization-models", """
                {"schema_version":"1.1","type_definitions":[{"type":"user"},{"type":"repo","relations":{"writer":{"this":{}}},
                 "metadata":{"relations":{"writer":{"directly_related_user_types":[{"type":"user"}]}}}}]}""");
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public String url() {
        return url;
    }

    public String id() {
        return id;
    }

    public void setWriter(String user, String repo, boolean writer) throws IOException, InterruptedException {
        post(
                "/stores/" + id + "/write",
                "{\"%s\":{\"tuple_keys\":[{\"user\":\"user:%s\",\"relation\":\"writer\",\"object\":\"repo:%s\"}]}}"
                        .formatted(writer ? "writes" : "deletes", user, repo));
    }

    private JsonNode post(String path, String body) throws IOException, InterruptedException {
        try (var http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            var response = http.send(
                    HttpRequest.newBuilder(URI.create(url + path))
                            .header("Authorization", "Bearer " + KEY)
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new IOException(response.body());
            }
            return Json.TRUSTED.mapper().readTree(response.body());
        }
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
