package dev.xokepoint.e2e.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.Collector;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import io.netty.buffer.Unpooled;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/// An instance that exports to a collector and logs everything, amid sources that put a canary wherever they can.
final class Watched implements AutoCloseable {
    static final String CANARY = "c4n4ry";
    /// The subjects `user0` and so on.
    static final int CROWD = 64;

    private static final String SCHEMA = """
            {"type":"object","additionalProperties":false,"properties":{"note":{"type":"string","maxLength":40},
             "shown":{"type":"string"},"count":{"type":"integer"},"state":{"enum":["open"]}},"required":["note"]}""";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Received received = new Received();
    /// What the server and the sources were sent as `traceparent`.
    final Queue<String> traceparents = new ConcurrentLinkedQueue<>();

    final Collector collector = new Collector(received::take);
    final Site site = new Site();
    final CountingServer server = new CountingServer(
            tool("push"),
            tool("look"),
            tool("refuse"),
            tool("parse"),
            tool("index"),
            tool("share"),
            new Tool("garble", SCHEMA, run -> run.result(Unpooled.copiedBuffer(CANARY + "result", UTF_8))),
            new Tool(
                    "mistype",
                    SCHEMA,
                    run -> run.result(Unpooled.copiedBuffer("{\"resultType\":\"" + CANARY + "\"}", UTF_8))),
            new Tool(
                    "crash", SCHEMA, run -> run.send(500, "text/plain", Unpooled.copiedBuffer(CANARY + "page", UTF_8))),
            new Tool("fail", SCHEMA, run -> run.error(500, -32603, CANARY + "error")),
            new Tool("object", SCHEMA, run -> run.error(200, -32000, CANARY + "error")),
            new Tool("drop", SCHEMA, CountingServer.Run::hangUp));
    final Instance instance;
    final Admin admin;
    final Caller caller;

    Watched() throws Exception {
        site.serve("/notes/", exchange -> {
            traceparents.add(String.valueOf(exchange.getRequestHeaders().getFirst("traceparent")));
            String path = exchange.getRequestURI().getPath();
            String echo = path + exchange.getRequestHeaders().getFirst("X-Key");
            Site.answer(
                    exchange,
                    path.endsWith("500") ? 500 : 200,
                    path.endsWith("garbled") ? CANARY + echo : "{\"open\":true,\"echo\":\"" + echo + "\"}");
        });
        site.serve("/stores/", exchange -> Site.answer(exchange, 200, "{\"result\":{\"0\":{\"allowed\":true}}}"));
        instance = collector
                .receiveFrom(Instance.builder())
                // Longer than a stop may take, so a stop that waits for the collector fails.
                .environment("OTEL_EXPORTER_OTLP_TRACES_TIMEOUT", "300000")
                .environment("XOKEPOINT_LOG_LEVEL", "debug")
                .environment("XOKEPOINT_LOG_FORMAT", "json")
                .start();
        admin = new Admin(instance);
        var secret = Files.writeString(instance.data().resolveSibling("secret"), CANARY + "secret");
        admin.run("secret", "set", "key", "--file", secret.toString());
        admin.apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                stores:
                  - {name: app, url: "%1$s", storeId: 01ARZ3NDEKTSV4RRFFQ69G5FAV, user: {corp: "user:{id}"}, auth: {bearerSecret: key}}
                facts:
                  - {name: note, url: "%1$s/notes/{note}", params: {note: args.note}, auth: {header: X-Key, secret: key}}
                servers:
                  - name: git
                    url: %2$s
                    auth: {bearerSecret: key}
                    recordArgs: [shown]
                    tools:
                      share: {resources: [{type: repo, id: args.note, subjectCheck: {store: app, relation: writer}}]}
                agents:
                  - name: bot
                    clients: {corp: the-bot}
                    delegations: [{subject: corp/ann}, {subject: corp/lone}, %3$s]
                    grants:
                      - {server: git, tools: [push, garble, mistype, crash, fail, object, drop]}
                      - {server: git, tools: [share], resources: {repo: any}, conditions: [{name: c, require: facts.note.open}]}
                      - {server: git, tools: [look], conditions: [{name: c, require: facts.note.open}]}
                      - {server: git, tools: [refuse], conditions: [{name: c, require: "args.note == ''"}]}
                      - {server: git, tools: [parse], conditions: [{name: c, require: "int(args.note) > 0"}]}
                      - {server: git, tools: [index], conditions: [{name: c, require: "facts.note[args.note] == subject.claims.pin"}]}
                """.formatted(
                        site.url(),
                        server.url(),
                        IntStream.range(0, CROWD)
                                .mapToObj("{subject: corp/user%d}"::formatted)
                                .collect(joining(", "))));
        admin.run("review", "git", "--approve-all");
        caller = caller("ann");
    }

    private Tool tool(String name) {
        return new Tool(name, SCHEMA, run -> {
            traceparents.add(run.message().at("/params/_meta/traceparent").asString(""));
            run.text(CANARY + "result");
        });
    }

    Caller caller(String subject) throws Exception {
        return site.caller(instance.mcpUrl("git"), subject, "the-bot", Map.of("pin", CANARY + "claim"));
    }

    /// From a service's operations listener, or from the `gateway`.
    HttpResponse<String> get(String service, String path) {
        return get(service, path, path.equals("/metrics") ? instance.metricsToken() : "none");
    }

    HttpResponse<String> get(String service, String path, String token) {
        var runtime = instance.runtime();
        String root = service.equals("gateway")
                ? runtime.gatewayUrl()
                : runtime.operationsUrls().get(service);
        return HTTP.sendAsync(
                        HttpRequest.newBuilder(URI.create(root + path))
                                .header("Authorization", "Bearer " + token)
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /// 0 for a series that has not begun.
    double metric(String service, String series) {
        return get(service, "/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }

    @Override
    public void close() {
        instance.close();
        collector.close();
        site.close();
        server.close();
    }
}
