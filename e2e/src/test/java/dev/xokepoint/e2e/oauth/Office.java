package dev.xokepoint.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.oauth.Browser.Page;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/// An instance that people sign in to. It stands behind a proxy, so that its public URL has a path.
public final class Office implements AutoCloseable {
    static final String CALLBACK = "http://127.0.0.1:4711/callback";
    private static final String PATH = "/gateway";
    private static final String METADATA = "/.well-known/oauth-authorization-server";

    public final CountingServer server = new CountingServer(tool("read"), tool("write"), tool("erase"));
    public final Provider provider = new Provider();
    final AtomicInteger documentFetches = new AtomicInteger();

    /// The agent `robot` lists the first, and publishes the second.
    final RSAKey listedKey = new RSAKeyGenerator(2048).keyID("any").generate();

    final ECKey publishedKey =
            new ECKeyGenerator(Curve.P_256).keyID("published").generate();

    private final Site proxy = new Site();
    final String issuer = proxy.url() + PATH;
    public final Instance instance =
            Instance.builder().environment("XOKEPOINT_PUBLIC_URL", issuer).start();
    public final Admin admin = new Admin(instance);
    public final String policy;

    public Office() throws Exception {
        proxy.serve(PATH, exchange -> forward(exchange, PATH.length()));
        proxy.serve(METADATA, exchange -> forward(exchange, 0));
        provider.serveJson("/robot-keys", new JWKSet(publishedKey).toJSONObject());
        provider.site().serve("/clients/", exchange -> {
            documentFetches.incrementAndGet();
            Site.answer(exchange, 200, """
                    {"client_id":"%s","redirect_uris":["http://127.0.0.1/callback"]}""".formatted(document("editor")));
        });
        var secret = Files.writeString(instance.data().resolveSibling("secret"), Provider.SECRET);
        admin.run("secret", "set", "corp", "--file", secret.toString());
        policy = """
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, enabled: true, issuer: "%1$s", signIn: {clientId: xokepoint, secret: corp, scopes: [groups]}}
                  - {name: partner, issuer: "%1$spartner", signIn: {clientId: xokepoint}}
                administrators: [{group: corp/security, role: responder}]
                servers:
                  - {name: git, url: "%2$s"}
                  - {name: wiki, url: "%2$s"}
                agents:
                  - name: assistant
                    consent: [{group: corp/eng}]
                    delegations: [{group: corp/ops}, {subject: corp/lapsed, expires: "2001-01-01T00:00:00Z"}]
                    clients: {corp: assistant-app}
                    oauth:
                      redirectUris: [http://127.0.0.1/callback, https://app.example.com/back]
                      metadataDocuments: ["%1$sclients/editor", "%1$sclients/impostor"]
                      dynamicRedirectUris:
                        - cursor://anysphere.cursor-mcp/oauth/callback
                        - https://www.cursor.com/agents/mcp/oauth/callback
                        - http://localhost:8787/callback
                        - http://127.0.0.1/callback/*
                    grants: [{server: git, tools: [read, write]}, {server: wiki, tools: [read]}]
                  - name: robot
                    clients: {corp: robot-app}
                    delegations: [{group: corp/ops}, {subject: local/robot}]
                    oauth:
                      redirectUris: [http://127.0.0.1/callback]
                      publicKeys: ["-----BEGIN PUBLIC KEY-----\\n%3$s\\n-----END PUBLIC KEY-----"]
                      jwksUri: "%1$srobot-keys"
                    grants: [{server: git, tools: [read, write]}]
                  - name: plain
                """.formatted(
                provider.issuer(),
                server.url(),
                Base64.getEncoder().encodeToString(listedKey.toPublicKey().getEncoded()));
        admin.apply(policy);
        admin.run("review", "git", "--approve-all");
        admin.run("review", "wiki", "--approve-all");
    }

    private static Tool tool(String name) {
        return new Tool(name, "{\"type\":\"object\"}", run -> run.text("ran"));
    }

    private void forward(HttpExchange exchange, int strip) throws IOException {
        var request = HttpRequest.newBuilder(instance.mcpUrl("git")
                        .resolve(exchange.getRequestURI().toString().substring(strip)))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        for (String name : List.of("Cookie", "Content-Type", "Origin", "Access-Control-Request-Method")) {
            exchange.getRequestHeaders().getOrDefault(name, List.of()).forEach(value -> request.header(name, value));
        }
        var response = Browser.HTTP
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        try (exchange) {
            exchange.getResponseHeaders().putAll(response.headers().map());
            exchange.sendResponseHeaders(
                    response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    String url(String serverName) {
        return issuer + "/mcp/" + serverName;
    }

    String document(String name) {
        return provider.issuer() + "clients/" + name;
    }

    String details(String serverName, String... tools) {
        return Json.TRUSTED.mapper().writeValueAsString(claim(serverName, tools));
    }

    List<?> claim(String serverName, String... tools) {
        return List.of(Map.of("type", "mcp_tool", "locations", List.of(url(serverName)), "actions", List.of(tools)));
    }

    Browser browser() {
        return new Browser(issuer + "/", provider.issuer());
    }

    public App app(String id) {
        return app(id, CALLBACK);
    }

    App app(String id, String redirectUri) {
        return new App(this, browser(), id, redirectUri);
    }

    Page register(String... redirectUris) {
        return browser()
                .send(
                        "POST",
                        issuer + "/oauth/register",
                        Json.TRUSTED.mapper().writeValueAsString(Map.of("redirect_uris", redirectUris)));
    }

    /// The provider's access token for someone in `ops`, issued to the agent `robot`.
    JWTClaimsSet.Builder subjectToken() {
        return provider.claims("olga", "robot-app", "api://other").claim("groups", List.of("ops"));
    }

    /// Whether the server ran the tool.
    boolean runs(Page tokens, String serverName, String tool) {
        long before = server.runs();
        new Caller(instance.mcpUrl(serverName), tokens.text("access_token")).call(tool, "{}");
        return server.runs() > before;
    }

    /// Brings forward the end of each of a subject's tickets.
    void age(String subject, Duration time) throws IOException, SQLException {
        try (var database = Trail.connect(instance);
                var update = database.prepareStatement(
                        "update catalog.sign_in set expires = expires - make_interval(secs => ?) where subject = ?")) {
            update.setLong(1, time.toSeconds());
            update.setString(2, subject);
            assertThat(update.executeUpdate()).isPositive();
        }
    }

    String adminUrl() {
        return instance.runtime().adminUrl();
    }

    @Override
    public void close() {
        instance.close();
        proxy.close();
        provider.close();
        server.close();
    }
}
