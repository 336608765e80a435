package dev.xokepoint.e2e.harness;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/// The console over plain HTTP, with no browser.
public record ConsoleSession(URI root, String cookie) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /// `link` is what `xokepoint console` printed.
    public static ConsoleSession by(String link) {
        var stranger = new ConsoleSession(URI.create(link).resolve("/"), "none=");
        String cookie = stranger.get(link).headers().firstValue("Set-Cookie").orElseThrow();
        return new ConsoleSession(stranger.root(), cookie.substring(0, cookie.indexOf(';')));
    }

    public HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(root.resolve(path)));
    }

    /// Throws unless it is a 200.
    public String page(String path) {
        var response = get(path);
        if (response.statusCode() != 200) {
            throw new IllegalStateException(path + " answered " + response.body());
        }
        return response.body();
    }

    public String origin() {
        return root.getScheme() + "://" + root.getAuthority();
    }

    public String csrfToken() {
        return get("/nothing").body().replaceFirst("(?s).*X-CSRF-Token\":\"(\\w+).*", "$1");
    }

    /// As a page sends it.
    public HttpResponse<String> post(String path, String form) {
        return post(path, form, origin(), csrfToken());
    }

    public HttpResponse<String> post(String path, String form, String origin, String csrfToken) {
        return send(HttpRequest.newBuilder(root.resolve(path))
                .headers("Origin", origin, "X-CSRF-Token", csrfToken, "HX-Request", "true")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(
                        request.header("Cookie", cookie)
                                .timeout(Duration.ofMinutes(1))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
