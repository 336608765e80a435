package dev.xokepoint.catalog.review;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.SERVER_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.secrets.Disclosure;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.credentials.Auth;
import dev.xokepoint.mcp.credentials.GatewayKey;
import dev.xokepoint.mcp.credentials.Party;
import dev.xokepoint.mcp.credentials.ServerCredentials;
import dev.xokepoint.mcp.upstream.Credential;
import dev.xokepoint.mcp.upstream.Discovered;
import dev.xokepoint.mcp.upstream.Discovery;
import dev.xokepoint.mcp.upstream.Endpoint;
import dev.xokepoint.mcp.wire.Definitions;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.net.URI;
import java.time.InstantSource;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/// Asks a server for its tools, and finds out which of them could be served.
public final class Fetcher {
    private static final int MAX_SHOWN_NAME = 100;
    private static final int MAX_PROBLEM = 500;

    private final Discovery discovery;
    private final Live live;
    private final Disclosure disclosure;
    private final ServerCredentials credentials = new ServerCredentials(InstantSource.system());

    public Fetcher(Discovery discovery, Live live, Disclosure disclosure) {
        this.live = live;
        this.disclosure = disclosure;
        this.discovery = discovery;
    }

    /// Starts at once. The supplier waits, and refuses with `SERVER_FAILED`.
    public Supplier<Findings> start(Item.Server server) {
        Credential credential = credentials.of(live.read(items -> authOf(items, server)), Party.DISCOVERY);
        var discovered =
                discovery.discover(Endpoint.of(URI.create(server.url())).with(credential));
        return () -> {
            try {
                return findings(server, discovered.join());
            } catch (CompletionException e) {
                throw SERVER_FAILED.because("Server " + server.name() + " cannot be discovered. "
                        + Futures.cause(e).getMessage());
            }
        };
    }

    private Auth authOf(Items items, Item.Server server) {
        var sealed = Server.newBuilder().setName(server.name());
        Disclosure.addSealedAuth(items, server, sealed);
        Item.Installation self = items.installation();
        var key = new GatewayKey(
                self == null ? "" : self.publicUrl(), disclosure.open(Disclosure.sealedServerKey(items)));
        return Auth.of(disclosure.open(sealed.build()), key);
    }

    static Findings findings(Item.Server server, Discovered discovered) {
        Transport transport = switch (discovered.transport()) {
            case STREAMABLE_HTTP -> Transport.TRANSPORT_STREAMABLE_HTTP;
            case HTTP_SSE -> Transport.TRANSPORT_HTTP_SSE;
        };
        return new Findings(
                new Item.Listing(server.name(), transport, discovered.protocolVersion()),
                discovered.definitionsJson().stream()
                        .map(json -> definition(server, transport, json))
                        .toList());
    }

    /// `json` is an object with a name.
    public static Item.Definition definition(Item.Server source, Transport transport, byte[] json) {
        String server = source.name();
        String origin = source.url() + "\n" + Words.of(transport) + "\n";
        String text = new String(json, UTF_8);
        String name = Value.of(text).get("name").text();
        String problem = Spelling.id("a tool's name", name).orElse(null);
        if (problem != null) {
            // The database holds no such key.
            name = CharMatcher.inRange(' ', '~').negate().replaceFrom(Words.clip(name, MAX_SHOWN_NAME), '\uFFFD');
        }
        JsonNode definition;
        try {
            definition = Json.TRUSTED.read(json);
        } catch (MalformedJsonException e) {
            String digest = Credentials.digest(origin + text);
            return new Item.Definition(
                    server, name, "{}", digest, "Its definition cannot be read: " + e.getMessage() + ".", null);
        }
        // The order of keys and the spacing mean nothing, and some servers vary them.
        String canonical = Json.TRUSTED
                .mapper()
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsString(definition);
        return new Item.Definition(
                server,
                name,
                text,
                Credentials.digest(origin + canonical),
                problem == null ? problemOf(json) : problem,
                null);
    }

    private static @Nullable String problemOf(byte[] json) {
        try {
            ToolSchema.compile(json);
            ToolSchema.checkOutput(json);
            return Definitions.whyNotServable(json).orElse(null);
        } catch (PolicyException e) {
            return Words.clip("It cannot be served: " + e.getMessage(), MAX_PROBLEM);
        }
    }
}
