package dev.xokepoint.console.servers;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.review.Reviewed;
import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A server and its tools as the catalog has them now.
public record ServerState(Item.Server server, Item.@Nullable Listing listing, boolean suspended, List<Reviewed> tools) {
    static ServerState of(Items items, Item.Server server) {
        return new ServerState(
                server,
                items.listing(server.name()),
                items.isSuspended(Item.Suspension.Target.SERVER, server.name()),
                Reviewed.at(items, server.name()));
    }

    public String name() {
        return server.name();
    }

    /// A changed tool's approved text stays in service.
    public long approved() {
        return tools.stream()
                .filter(tool -> tool.review() != null && tool.review().state() == Item.Review.State.APPROVED)
                .count();
    }

    public long waiting() {
        return tools.stream().filter(Reviewed::waits).count();
    }

    public String state() {
        if (suspended) {
            return "suspended";
        }
        if (!server.enabled()) {
            return "disabled";
        }
        if (listing == null) {
            return "not discovered";
        }
        return approved() == 0 ? "nothing approved" : "in service";
    }

    public String protocol() {
        if (listing == null) {
            return "Not known yet";
        }
        return (listing.transport() == Transport.TRANSPORT_HTTP_SSE ? "HTTP+SSE" : "Streamable HTTP") + ", MCP "
                + listing.protocolVersion();
    }

    public String credential() {
        return server.auth() == null
                ? "None"
                : Items.secretOf(server)
                        .map(secret -> "Uses secret " + secret)
                        .orElse("A token that the gateway signs");
    }
}
