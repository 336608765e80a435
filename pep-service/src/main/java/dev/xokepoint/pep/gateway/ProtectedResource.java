package dev.xokepoint.pep.gateway;

import com.google.common.net.UrlEscapers;
import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Gate;
import java.util.Comparator;
import java.util.List;

/// Tells a client where to get a token (RFC 9728). Its URLs come from the public URL, never from the
/// request. It reads the same for a name that no server has, so a stranger learns no names.
public record ProtectedResource(Snapshot snapshot, String server) {
    String challenge(boolean hadToken) {
        return Bearer.challenge(snapshot.installation().getPublicUrl(), server, hadToken);
    }

    Splice metadata() {
        var document = new Splice().raw("{\"resource\":").text(snapshot.urlOf(segment()));
        document.raw(",\"authorization_servers\":[");
        List<String> issuers = issuers();
        for (int i = 0; i < issuers.size(); i++) {
            document.raw(i == 0 ? "" : ",").text(issuers.get(i));
        }
        return document.raw("],\"bearer_methods_supported\":[\"header\"]}");
    }

    /// Clients take the first. The built-in issuer is of use to them only if people can sign in somewhere.
    List<String> issuers() {
        List<Connection> enabled =
                snapshot.connections().stream().filter(Connection::getEnabled).toList();
        boolean builtInFirst = enabled.stream().anyMatch(Connection::getSignIn);
        return enabled.stream()
                .sorted(Comparator.comparing((Connection it) -> it.getName().equals(Gate.LOCAL) != builtInFirst)
                        .thenComparing(Connection::getIssuer))
                .map(Connection::getIssuer)
                .toList();
    }

    private String segment() {
        return UrlEscapers.urlPathSegmentEscaper().escape(server);
    }
}
