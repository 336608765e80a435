package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.ACCESS_DENIED;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_TARGET;

import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Suspension.Target;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Whether a person may have a token, by one state of the catalog. The PDP still decides every call.
record Standing(Items items, Person person, Instant now) {
    /// Throws unless the person and the agent are both in good standing.
    Item.Agent agent(String name) {
        checkPerson();
        Item.Agent agent = items.agent(name);
        if (agent == null || !agent.enabled() || items.isSuspended(Target.AGENT, name)) {
            throw refused("Agent " + name + " is disabled or suspended.");
        }
        return agent;
    }

    AdminRole role() {
        checkPerson();
        return Administrators.roleOf(items, person.subject(), person.groups())
                .orElseThrow(() -> refused(person.subject() + " is no administrator of Xokepoint."));
    }

    void checkPerson() {
        String name = person.connection();
        Item.Connection connection = items.connection(name);
        if (!name.equals(LocalIssuer.CONNECTION)
                && (connection == null
                        || !connection.enabled()
                        || !connection.issuer().equals(person.issuer()))) {
            throw refused("Connection " + name + " is disabled, or no longer has the same issuer.");
        }
        if (items.isSuspended(Target.SUBJECT, person.subject())) {
            throw refused(person.subject() + " is suspended.");
        }
    }

    /// Throws if the person neither delegates to the agent already nor may consent.
    boolean needsConsent(Item.Agent agent) {
        if (isDelegated(agent.name()) || consentGiven(agent.name()) != null) {
            return false;
        }
        Item.Consenters consenters = agent.consent();
        if (consenters == null || !consenters.include(person.subject(), groups())) {
            throw refused("Agent " + agent.name() + " may not act for " + person.subject()
                    + ". Ask an administrator of Xokepoint for a delegation, or to let you consent.");
        }
        return true;
    }

    /// `consent` is the one to go by. A later consent does not revive what an earlier one was given for.
    void requireDelegation(String agent, @Nullable Instant consent) {
        if (!isDelegated(agent) && (consent == null || !consent.equals(consentGiven(agent)))) {
            throw refused(person.subject() + " has no delegation to agent " + agent + ".");
        }
    }

    @Nullable
    Instant consentGiven(String agent) {
        return items.get(new Key(Kind.CONSENT, agent, person.subject())) instanceof Item.Consent consent
                ? consent.given()
                : null;
    }

    /// By an administrator.
    private boolean isDelegated(String agent) {
        return (items.get(new Key(Kind.DELEGATION, agent, person.subject())) instanceof Item.Delegation own
                        && lasts(own.expires()))
                || groups().stream()
                        .anyMatch(group -> items.get(new Key(Kind.GROUP_DELEGATION, agent, group))
                                        instanceof Item.GroupDelegation shared
                                && lasts(shared.expires()));
    }

    Item.Server server(String name) {
        Item.Server server = items.server(name);
        if (server == null || !server.enabled()) {
            throw INVALID_TARGET.because("Server " + name + " is unknown or disabled.");
        }
        return server;
    }

    /// Where the agent can do anything, for a client that names no server.
    List<String> serversOf(Item.Agent agent) {
        Set<String> granted = grantsOf(agent).map(Item.Grant::server).collect(Collectors.toSet());
        return items.all(Kind.SERVER).stream()
                .map(Item.Server.class::cast)
                .filter(server -> server.enabled() && (agent.reportOnly() || granted.contains(server.name())))
                .map(Item.Server::name)
                .toList();
    }

    /// The tools in service that the agent's grants or its mode let it call.
    List<String> toolsOf(Item.Agent agent, String server) {
        return items.ownedBy(Kind.REVIEW, server).stream()
                .map(Item.Review.class::cast)
                .filter(review -> review.state() == Item.Review.State.APPROVED)
                .map(Item.Review::tool)
                .filter(tool -> items.tool(server, tool).enabled())
                .filter(tool -> agent.reportOnly()
                        || (items.get(Key.grant(agent.name(), server, tool)) instanceof Item.Grant grant
                                && !grant.hasExpired(now)))
                .toList();
    }

    private Stream<Item.Grant> grantsOf(Item.Agent agent) {
        return items.ownedBy(Kind.GRANT, agent.name()).stream()
                .map(Item.Grant.class::cast)
                .filter(grant -> !grant.hasExpired(now));
    }

    private Set<String> groups() {
        return items.groupsOf(person.subject(), person.groups());
    }

    private boolean lasts(@Nullable Instant expires) {
        return expires == null || now.isBefore(expires);
    }

    private OAuthException refused(String sentence) {
        return ACCESS_DENIED.because(sentence, "The subject is " + person.subject() + ".");
    }
}
