package dev.xokepoint.mcp.inbound;

import com.google.common.net.UrlEscapers;
import dev.xokepoint.kit.Credentials;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;

/// How an agent gives its token, and how it is told where to get one (RFC 6750 and 9728).
public final class Bearer {
    public static final String METADATA_PATH = "/.well-known/oauth-protected-resource/mcp/";

    private Bearer() {}

    /// Empty unless there is exactly one.
    public static String token(HttpHeaders headers) {
        List<String> values = headers.getAll(HttpHeaderNames.AUTHORIZATION);
        return values.size() == 1 ? Credentials.bearer(values.getFirst()) : "";
    }

    /// The `WWW-Authenticate` of a 401.
    public static String challenge(String publicUrl, String server, boolean hadToken) {
        return "Bearer resource_metadata=\"" + publicUrl + METADATA_PATH
                + UrlEscapers.urlPathSegmentEscaper().escape(server) + "\""
                + (hadToken ? ", error=\"invalid_token\"" : "");
    }
}
