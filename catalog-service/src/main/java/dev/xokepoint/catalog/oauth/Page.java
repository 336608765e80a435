package dev.xokepoint.catalog.oauth;

import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/// What the templates in `src/main/jte` show. They escape all of it.
public sealed interface Page {
    /// `back` tells the client that it was refused.
    record Problem(String message, @Nullable String back) implements Page {}

    /// `links` by connection.
    record Chooser(SortedMap<String, String> links) implements Page {}

    /// Asks whether to allow a client.
    ///
    /// @param role an administrator's, and null for an agent
    /// @param withdrawAt null unless allowing is a consent
    record Confirmation(
            String question,
            String person,
            String subject,
            @Nullable String role,
            List<Offer> offers,
            String redirectUri,
            boolean toThisDevice,
            @Nullable String withdrawAt,
            String action,
            String ticket)
            implements Page {
        public boolean isForConsole() {
            return role != null && redirectUri.endsWith(ConsoleSignIn.CALLBACK);
        }
    }

    /// What an agent may call on one server.
    record Offer(String server, String url, List<String> tools, String note) {}

    /// `given` has the day of each agent's consent.
    record Consents(String person, SortedMap<String, String> given, String action, String ticket) implements Page {}
}
