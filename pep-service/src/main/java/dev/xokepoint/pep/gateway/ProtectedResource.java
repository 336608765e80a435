package dev.xokepoint.pep.gateway;

import com.google.common.net.UrlEscapers;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.snapshots.Snapshot;

/// Tells a client where to get a token (RFC 9728). Its URLs come from the public URL, never from the
/// request. It reads the same for a name that no server has, so a stranger learns no names.
public record ProtectedResource(Snapshot snapshot, String server) {
    public static final String PATH = "/.well-known/oauth-protected-resource/mcp/";

    String challenge(boolean hadToken) {
        return "Bearer resource_metadata=\"" + snapshot.installation().getPublicUrl() + PATH + segment() + "\""
                + (hadToken ? ", error=\"invalid_token\"" : "");
    }

    Splice metadata() {
        var document = new Splice().raw("{\"resource\":").text(snapshot.urlOf(segment()));
        document.raw(",\"authorization_servers\":[");
        var issuers = snapshot.connections().stream()
                .filter(Connection::getEnabled)
                .map(Connection::getIssuer)
                .sorted()
                .toList();
        for (int i = 0; i < issuers.size(); i++) {
            document.raw(i == 0 ? "" : ",").text(issuers.get(i));
        }
        return document.raw("],\"bearer_methods_supported\":[\"header\"]}");
    }

    private String segment() {
        return UrlEscapers.urlPathSegmentEscaper().escape(server);
    }
}
