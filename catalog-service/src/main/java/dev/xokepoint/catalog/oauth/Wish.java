package dev.xokepoint.catalog.oauth;

import dev.xokepoint.catalog.access.Administrators;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An authorization request that has been checked.
///
/// @param agent the name of the client's agent
/// @param server null until the person has chosen one, and for an administrator
/// @param tools what `authorization_details` narrowed it to, if anything
record Wish(
        String clientId,
        String agent,
        Return back,
        String challenge,
        @Nullable String server,
        @Nullable List<String> tools) {
    boolean isAdministrators() {
        return clientId.equals(Administrators.CLIENT);
    }

    Wish at(String chosen) {
        return new Wish(clientId, agent, back, challenge, chosen, tools);
    }
}
