package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_CLIENT;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_CLIENT_METADATA;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REDIRECT_URI;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.nimbusds.jose.util.JSONObjectUtils;
import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.issuer.RedirectUris;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Words;
import java.net.URI;
import java.net.http.HttpRequest;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// Tells which agent a client is. Only what an agent lists makes a client, and a client never makes an agent.
final class Clients {
    private static final String DYNAMIC = "dynamic:";
    private static final int MAX_DYNAMIC_URIS = 10;
    private static final int MARK_LENGTH = 16;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_DOCUMENT_BYTES = 64 << 10;

    /// @param oauth the agent's settings
    /// @param needsKey whether it must prove itself with one of the agent's keys
    record Client(String id, String agent, Item.OAuth oauth, boolean needsKey, Predicate<String> redirects) {}

    private record Document(List<String> redirectUris, boolean needsKey) {}

    private final Live live;
    private final Urls urls;
    private final Remembered<Document> documents = new Remembered<>("The client metadata document", Clients::fetch);

    Clients(Live live, Urls urls) {
        this.urls = urls;
        this.live = live;
    }

    /// It may block on a listed document.
    Client named(String id) {
        if (id.equals(Administrators.CLIENT)) {
            return new Client(
                    id,
                    id,
                    Item.OAuth.NONE,
                    false,
                    uri -> uri.equals(urls.console()) || RedirectUris.cover(List.of("http://127.0.0.1/callback"), uri));
        }
        if (id.startsWith(DYNAMIC)) {
            return dynamic(id);
        }
        if (id.contains("/")) {
            Item.Agent agent =
                    only(oauth -> oauth.metadataDocuments().contains(id)).orElseThrow(() -> unknown(id));
            Document document = documents.at(id);
            return new Client(
                    id,
                    agent.name(),
                    agent.oauth(),
                    document.needsKey(),
                    uri -> RedirectUris.cover(document.redirectUris(), uri));
        }
        Item.OAuth oauth = oauthOf(id);
        boolean hasKeys = !oauth.publicKeys().isEmpty() || oauth.jwksUri() != null;
        if (!hasKeys && oauth.redirectUris().isEmpty()) {
            throw unknown(id);
        }
        return new Client(id, id, oauth, hasKeys, uri -> RedirectUris.cover(oauth.redirectUris(), uri));
    }

    /// Registers a client (RFC 7591) without storing anything: its id names the agent, and has a mark of each redirect
    /// URI. It needs no signature: anyone may register what the agent lists, and each use checks that list.
    Map<String, Object> register(String body) {
        List<String> uris;
        try {
            uris = redirectUris(JSONObjectUtils.parse(body));
        } catch (ParseException e) {
            throw INVALID_CLIENT_METADATA.because("The request must be a JSON object with a list of redirect_uris.");
        }
        if (uris.size() > MAX_DYNAMIC_URIS) {
            throw INVALID_REDIRECT_URI.because("A client may have " + MAX_DYNAMIC_URIS + " redirect URIs at most.");
        }
        Item.Agent agent = only(oauth ->
                        uris.stream().allMatch(uri -> RedirectUris.cover(oauth.dynamicRedirectUris(), uri)))
                .orElseThrow(() -> INVALID_REDIRECT_URI.because(
                        "No agent lists all of these under oauth.dynamicRedirectUris. An administrator of Xokepoint can add them: "
                                + Words.clip(String.join(" ", uris), 1000)));
        String marks = uris.stream().map(Clients::mark).collect(Collectors.joining(":"));
        return Map.of(
                "client_id",
                DYNAMIC + agent.name() + ":" + marks,
                "redirect_uris",
                uris,
                "token_endpoint_auth_method",
                "none",
                "grant_types",
                List.of("authorization_code", "refresh_token"),
                "response_types",
                List.of("code"));
    }

    private Client dynamic(String id) {
        List<String> parts = Splitter.on(':').splitToList(id);
        Item.OAuth oauth = oauthOf(parts.get(1));
        if (oauth.dynamicRedirectUris().isEmpty()) {
            throw unknown(id);
        }
        return new Client(
                id,
                parts.get(1),
                oauth,
                false,
                uri -> RedirectUris.cover(oauth.dynamicRedirectUris(), uri) && parts.contains(mark(uri)));
    }

    private static String mark(String uri) {
        return Credentials.digest(RedirectUris.portless(uri)).substring(0, MARK_LENGTH);
    }

    private Item.OAuth oauthOf(String name) {
        return live.read(items -> Optional.ofNullable(items.agent(name)))
                .map(Item.Agent::oauth)
                .orElse(Item.OAuth.NONE);
    }

    private Optional<Item.Agent> only(Predicate<Item.OAuth> lists) {
        List<Item.Agent> agents = live.read(items -> items.all(Kind.AGENT)).stream()
                .map(Item.Agent.class::cast)
                .filter(agent -> lists.test(agent.oauth()))
                .toList();
        return agents.size() == 1 ? Optional.of(agents.getFirst()) : Optional.empty();
    }

    private static Document fetch(String url) throws ParseException {
        byte[] body = Fetch.json(HttpRequest.newBuilder(URI.create(url)), TIMEOUT, MAX_DOCUMENT_BYTES)
                .join();
        Map<String, Object> document = JSONObjectUtils.parse(new String(body, UTF_8));
        if (!url.equals(document.get("client_id"))) {
            throw new ParseException("its client_id is not its URL", 0);
        }
        return new Document(
                redirectUris(document), !"none".equals(document.getOrDefault("token_endpoint_auth_method", "none")));
    }

    private static List<String> redirectUris(Map<String, Object> metadata) throws ParseException {
        if (metadata.get("redirect_uris") instanceof List<?> uris
                && !uris.isEmpty()
                && uris.stream().allMatch(String.class::isInstance)) {
            return uris.stream().map(Object::toString).toList();
        }
        throw new ParseException("it has no list of redirect_uris", 0);
    }

    private static OAuthException unknown(String id) {
        return INVALID_CLIENT.because(
                "No agent has this client. An administrator of Xokepoint can list it under an agent's oauth setting.",
                "Its id is " + Words.clip(id, 200) + ".");
    }
}
