package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_TARGET;

import com.google.common.collect.Maps;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.kit.Settings;
import java.util.List;
import java.util.Map;

/// The issuer's URLs. Each comes from the public URL, never from a request.
record Urls(String issuer, AdminUrl admin) {
    static final String METADATA = "/.well-known/oauth-authorization-server";
    static final String KEYS = "/.well-known/jwks.json";
    static final String SERVER_KEYS = "/.well-known/server-jwks.json";
    static final String AUTHORIZE = "/oauth/authorize";
    static final String CALLBACK = "/oauth/callback";
    static final String CONSENTS = "/oauth/consents";
    static final String TOKEN = "/oauth/token";
    static final String REGISTER = "/oauth/register";
    static final String REVOKE = "/oauth/revoke";

    String of(String path) {
        return issuer + path;
    }

    /// The console's redirect URI.
    String console() {
        return admin.url() + ConsoleSignIn.CALLBACK;
    }

    String ofServer(String name) {
        return issuer + "/mcp/" + name;
    }

    /// The server that a `resource` names (RFC 8707), whether or not there is one. Clients add a final slash, and put
    /// the host in lower case.
    String serverAt(String resource) {
        String prefix = ofServer("");
        if (resource.regionMatches(true, 0, prefix, 0, prefix.length())) {
            String name = resource.substring(prefix.length()).replaceFirst("/$", "");
            if (Spelling.name("a server", name).isEmpty()) {
                return name;
            }
        }
        throw INVALID_TARGET.because("The resource must be the URL of one server, such as " + ofServer("NAME") + ".");
    }

    void requireAdmin(String resource) {
        if (!admin.is(resource)) {
            throw INVALID_TARGET.because("This instance's admin API has another URL: the one in its setting "
                    + Settings.PREFIX + AdminUrl.SETTING + ".");
        }
    }

    static String withQuery(String url, Map<String, String> parameters) {
        return url
                + (url.contains("?") ? "&" : "?")
                + URLUtils.serializeParameters(Maps.transformValues(parameters, List::of));
    }
}
