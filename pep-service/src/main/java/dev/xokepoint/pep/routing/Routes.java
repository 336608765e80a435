package dev.xokepoint.pep.routing;

import com.google.protobuf.ByteString;
import dev.xokepoint.mcp.adapt.ServedTool;
import dev.xokepoint.mcp.credentials.Auth;
import dev.xokepoint.mcp.credentials.GatewayKey;
import dev.xokepoint.mcp.upstream.Endpoint;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.mcp.upstream.Transport;
import dev.xokepoint.mcp.wire.Definitions;
import dev.xokepoint.mcp.wire.Version;
import dev.xokepoint.pep.routing.Route.HeldTool;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Gate;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One snapshot, as the PEP needs it. A request keeps the one that it began with.
public final class Routes {
    private static final Map<Server.Transport, Transport> TRANSPORTS = Map.of(
            Server.Transport.TRANSPORT_STREAMABLE_HTTP, Transport.STREAMABLE_HTTP,
            Server.Transport.TRANSPORT_HTTP_SSE, Transport.HTTP_SSE);

    private final Gate gate;
    private final Map<String, Route> routes;
    private final Map<ByteString, ServedTool> served;

    public Routes(Snapshot snapshot, @Nullable Routes previous) {
        gate = new Gate(snapshot, previous == null ? null : previous.gate);
        if (previous != null && snapshot.servesAs(previous.gate.snapshot())) {
            routes = previous.routes;
            served = previous.served;
            return;
        }
        routes = new HashMap<>();
        served = HashMap.newHashMap(previous == null ? 0 : previous.served.size());
        var key = new GatewayKey(
                snapshot.installation().getPublicUrl(), snapshot.installation().getServerKey());
        for (Server server : snapshot.servers()) {
            String name = server.getName();
            Version version = Version.of(server.getProtocolVersion());
            Transport transport = TRANSPORTS.get(server.getTransport());
            if (version != null && transport != null) {
                routes.put(
                        name,
                        new Route(
                                new Sessions.Target(
                                        name,
                                        Endpoint.of(URI.create(server.getUrl())),
                                        transport,
                                        version,
                                        Auth.knownAs(server)),
                                Auth.of(server, key),
                                Duration.ofMillis(Integer.toUnsignedLong(server.getIdleMillis())),
                                Duration.ofMillis(Integer.toUnsignedLong(server.getTotalMillis())),
                                tools(snapshot, name, previous == null ? null : previous.route(name))));
            }
        }
    }

    private Map<String, HeldTool> tools(Snapshot snapshot, String server, @Nullable Route before) {
        Map<String, HeldTool> tools = new HashMap<>();
        for (Tool tool : snapshot.tools(server)) {
            HeldTool known = before == null ? null : before.tools().get(tool.getName());
            HeldTool held = known != null && known.tool().equals(tool) ? known : hold(tool);
            tools.put(tool.getName(), held);
            served.put(tool.getDefinitionJson(), held.served());
        }
        return tools;
    }

    private static HeldTool hold(Tool tool) {
        byte[] definition = tool.getDefinitionJson().toByteArray();
        return new HeldTool(tool, Definitions.headerParams(definition), new ServedTool(definition));
    }

    /// For a definition that the PDP lists, whose snapshot may be ahead of this one.
    public ServedTool served(ByteString definitionJson) {
        ServedTool held = served.get(definitionJson);
        return held != null ? held : new ServedTool(definitionJson.toByteArray());
    }

    public Gate gate() {
        return gate;
    }

    /// Null unless the server has been discovered.
    public @Nullable Route route(String server) {
        return routes.get(server);
    }
}
