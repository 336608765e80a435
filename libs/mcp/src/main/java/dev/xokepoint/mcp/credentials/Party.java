package dev.xokepoint.mcp.credentials;

/// Whom a request to a server is made for.
///
/// @param subject `connection/id`
/// @param agent its name, or "" if none is known
/// @param issuer the name of the connection that signed `token`, which is the caller's own
public record Party(String subject, String agent, String issuer, String token) {
    /// The gateway itself. Its name has no slash, so it is no subject's.
    public static final Party DISCOVERY = new Party("xokepoint", "", "", "");

    boolean isDiscovery() {
        return equals(DISCOVERY);
    }

    @Override
    public String toString() {
        return subject + " through " + agent;
    }
}
