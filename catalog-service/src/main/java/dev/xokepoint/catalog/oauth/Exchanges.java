package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_TARGET;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.UNAUTHORIZED_CLIENT;

import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.oauth.Clients.Client;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.TokenException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Gives tokens to a headless agent that has proved itself with a key. It gets no refresh token, as it can ask again.
record Exchanges(Live live, Gates gates, AccessTokens tokens, Urls urls, InstantSource clock) {
    static final String GRANT_TYPE = "urn:ietf:params:oauth:grant-type:token-exchange";
    private static final String ACCESS_TOKEN = "urn:ietf:params:oauth:token-type:access_token";
    private static final Set<String> TOKEN_TYPES = Set.of(ACCESS_TOKEN, "urn:ietf:params:oauth:token-type:jwt");

    /// RFC 8693. The result is never more than the subject token, in tools or in time.
    Map<String, Object> exchange(Client client, Form form) {
        String server = target(client, form);
        if (!TOKEN_TYPES.contains(form.require("subject_token_type"))
                || !TOKEN_TYPES.contains(form.find("requested_token_type").orElse(ACCESS_TOKEN))
                || form.find("actor_token").isPresent()) {
            throw INVALID_REQUEST.because("Only an access token is exchanged, for another, and with no actor_token.");
        }
        Gate gate = live.read(gates::of);
        Caller caller = verify(gate, form.require("subject_token"));
        boolean forGateway = caller.audiences().contains(urls.issuer())
                || !Collections.disjoint(caller.audiences(), gate.audiences(caller.issuer(), server));
        live.read(items -> faultOf(caller, client.agent(), forGateway, items)).ifPresent(fault -> {
            throw INVALID_REQUEST.because(
                    fault, "The agent is " + client.agent() + ", the subject " + caller.subject() + ".");
        });
        Map<String, Object> answer = issue(
                new Person(
                        caller.subject(), caller.groups(), caller.connection().getIssuer(), caller.subject()),
                client,
                server,
                Details.narrowed(form, urls, server, Details.heldBy(caller.scope(), urls.ofServer(server))),
                caller.expires());
        answer.put("issued_token_type", ACCESS_TOKEN);
        return answer;
    }

    /// `client_credentials`: the agent acts for the subject `local/<its name>`.
    Map<String, Object> forItself(Client client, Form form) {
        String server = target(client, form);
        String subject = LocalIssuer.CONNECTION + "/" + client.agent();
        return issue(
                new Person(subject, List.of(), urls.issuer(), subject),
                client,
                server,
                Details.narrowed(form, urls, server, null),
                Instant.MAX);
    }

    private String target(Client client, Form form) {
        if (!client.needsKey()) {
            throw UNAUTHORIZED_CLIENT.because("This grant is only for an agent that authenticates with a key.");
        }
        return urls.serverAt(form.find("resource")
                .or(() -> form.find("audience"))
                .orElseThrow(() -> INVALID_TARGET.because("Send the server's URL as the resource.")));
    }

    private Caller verify(Gate gate, String token) {
        try {
            return Gates.verify(gate, token, clock.instant());
        } catch (TokenException e) {
            throw e.reason() == Reason.REASON_KEYS_UNAVAILABLE
                    ? TEMPORARILY_UNAVAILABLE.because(
                            "The keys of the subject token's issuer cannot be had.", Words.of(e))
                    : INVALID_REQUEST.because("The subject token is not valid: " + Words.of(e) + ".");
        }
    }

    /// Why a valid token is not meant for this exchange.
    private static Optional<String> faultOf(Caller caller, String agent, boolean forGateway, Items items) {
        String issuer = caller.issuer().getName();
        boolean local = issuer.equals(LocalIssuer.CONNECTION);
        String holder = local
                ? caller.client()
                : items.all(Kind.AGENT).stream()
                        .map(Item.Agent.class::cast)
                        .filter(each -> caller.client().equals(each.clients().get(issuer)))
                        .map(Item.Agent::name)
                        .findAny()
                        .orElse(null);
        if (caller.audiences().contains(Administrators.AUDIENCE) || (holder != null && !holder.equals(agent))) {
            return Optional.of("The subject token is another agent's, or an administrator's.");
        }
        // A token of the built-in issuer is for one server, and stays so.
        if (!forGateway && (holder == null || local)) {
            return Optional.of("The subject token is neither for this server nor issued to this agent's client.");
        }
        Set<String> names = new HashSet<>(Set.of(agent));
        Optional.ofNullable(items.agent(agent))
                .map(self -> self.clients().get(issuer))
                .ifPresent(names::add);
        boolean namesAnother = Stream.of("act", "may_act")
                .map(caller.claims()::get)
                .anyMatch(claim -> claim != null
                        && !(claim instanceof Map<?, ?> actor
                                && (names.contains(actor.get("sub")) || names.contains(actor.get("client_id")))));
        return holder == null && namesAnother
                ? Optional.of("The subject token's act or may_act names another actor.")
                : Optional.empty();
    }

    private Map<String, Object> issue(
            Person person, Client client, String name, @Nullable List<String> tools, Instant limit) {
        Item.Server server = live.read(items -> {
            var standing = new Standing(items, person, clock.instant());
            try {
                standing.requireDelegation(
                        standing.agent(client.agent()).name(), standing.consentGiven(client.agent()));
            } catch (OAuthException e) {
                throw e.as(INVALID_REQUEST);
            }
            return standing.server(name);
        });
        return tokens.forAgent(person, client.agent(), server, tools, limit);
    }
}
