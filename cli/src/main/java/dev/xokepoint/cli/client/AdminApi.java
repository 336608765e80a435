package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.data.RuntimeFile;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Loopback;
import dev.xokepoint.kit.Trust;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Calls one instance's admin API. Every failure is a [CommandException].
public final class AdminApi {
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(10);

    private final String url;
    private final String token;
    private final String notRunning;
    private Consumer<String> progress = _ -> {};

    /// @param notRunning what to say if nothing listens at the URL
    public AdminApi(String url, String token, String notRunning) {
        this.url = url;
        this.token = token;
        this.notRunning = notRunning;
    }

    /// `--data` wins over `XOKEPOINT_URL`, which wins over `XOKEPOINT_DATA`.
    static AdminApi find(Invocation invocation) {
        Optional<String> remote = invocation.variable("XOKEPOINT_URL");
        if (remote.isPresent() && !invocation.namesDataFolder()) {
            return remote(remoteUrl(remote.get()), invocation);
        }
        Path data = invocation.dataFolder();
        String notRunning = "Xokepoint is not running on " + data + ". Start it with: " + invocation.command("up");
        try {
            String url = RuntimeFile.read(data).adminUrl();
            return new AdminApi(
                    url, Files.readString(data.resolve(DataFolder.ADMIN_TOKEN)).strip(), notRunning);
        } catch (NoSuchFileException e) {
            throw new CommandException(notRunning, e);
        } catch (IOException | JacksonException e) {
            throw new CommandException("Cannot read the data folder " + data + ": is it yours, and a folder?", e);
        }
    }

    /// A URL to which a credential may be sent, with no final slash.
    static String remoteUrl(String typed) {
        String url = typed.strip().replaceFirst("/+$", "");
        if (!isProtected(url)) {
            throw new CommandException("The admin API needs an https URL, or an http one on loopback.");
        }
        return url;
    }

    private static AdminApi remote(String url, Invocation invocation) {
        String token = invocation
                .variable("XOKEPOINT_TOKEN")
                .or(Logins.of(invocation, url)::token)
                .orElse("")
                .strip();
        if (!token.matches("\\p{Graph}+")) {
            throw new CommandException(
                    "XOKEPOINT_URL is set, so run `xokepoint login`, or put an administrator's token in XOKEPOINT_TOKEN.");
        }
        return new AdminApi(url, token, "Nothing answers at " + url + ", which XOKEPOINT_URL names.");
    }

    private static boolean isProtected(String url) {
        try {
            String host = URI.create(url).getHost();
            return host != null && (url.startsWith("https://") || (url.startsWith("http://") && Loopback.isHost(host)));
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    /// Has a request that takes long say how far it is.
    AdminApi telling(Consumer<String> lines) {
        progress = lines;
        return this;
    }

    public static ObjectNode body() {
        return Json.TRUSTED.mapper().createObjectNode();
    }

    /// A name as one segment of a route.
    static String segment(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace(".", "%2E");
    }

    static String route(String path, Map<String, String> query) {
        return query.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&", path + "?", ""));
    }

    public JsonNode get(String route) {
        return send(request(route).GET());
    }

    JsonNode resourceMetadata() {
        return send(HttpRequest.newBuilder(URI.create(url + "/.well-known/oauth-protected-resource"))
                .timeout(ANSWER_LIMIT));
    }

    public JsonNode post(String route, JsonNode body) {
        return send("POST", route, body);
    }

    JsonNode send(String method, String route, JsonNode body) {
        try (var _ = new Progress(this, progress)) {
            return send(request(route)
                    .header("Content-Type", "application/json")
                    .method(
                            method,
                            BodyPublishers.ofByteArray(Json.TRUSTED.mapper().writeValueAsBytes(body))));
        }
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(url + "/api/v1/" + route))
                .header("Authorization", "Bearer " + token)
                .timeout(ANSWER_LIMIT);
    }

    private JsonNode send(HttpRequest.Builder request) {
        var builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        if (url.startsWith("http:")) {
            // Setting up TLS, which the client does even if it needs none, takes a tenth of a second.
            builder.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters());
        }
        try (HttpClient client = builder.build()) {
            return read(client.send(request.build(), BodyHandlers.ofByteArray()));
        } catch (ConnectException e) {
            throw new CommandException(notRunning, e);
        } catch (IOException | InterruptedException e) {
            throw new CommandException(
                    "No answer came from " + url + " (" + Trust.explain(e) + "); a change may still have been made.",
                    e);
        }
    }

    private JsonNode read(HttpResponse<byte[]> response) {
        String unexpected = url + " answered " + response.statusCode() + ", and not as Xokepoint's admin API does.";
        JsonNode answer;
        try {
            answer = Json.TRUSTED.read(response.body());
        } catch (MalformedJsonException e) {
            throw new CommandException(unexpected, e);
        }
        if (response.statusCode() == 200 && answer.isObject()) {
            return answer;
        }
        throw new CommandException(
                answer.path("error").asString(unexpected),
                answer.path("mistakes").valueStream().map(AdminApi::mistake).toList());
    }

    private static String mistake(JsonNode mistake) {
        String place =
                mistake.has("line") ? "line " + mistake.path("line") + ", column " + mistake.path("column") + ": " : "";
        return place + mistake.path("message").asString("");
    }
}
