package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.xokepoint.catalog.issuer.PublicKeys;
import dev.xokepoint.catalog.issuer.RedirectUris;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import java.util.Optional;
import java.util.stream.Stream;

/// The rules for how people and agents get tokens from the built-in issuer.
final class OAuthRules {
    private final IdentityRules identities;
    private final Flaws flaws;
    private final SetMultimap<String, String> agentsByDocument = HashMultimap.create();
    private final SetMultimap<String, String> agentsByDynamicUri = HashMultimap.create();

    OAuthRules(Items items, IdentityRules identities, Flaws flaws) {
        this.identities = identities;
        this.flaws = flaws;
        for (Item item : items.all(Kind.AGENT)) {
            var agent = (Item.Agent) item;
            agent.oauth().metadataDocuments().forEach(url -> agentsByDocument.put(url, agent.name()));
            agent.oauth()
                    .dynamicRedirectUris()
                    .forEach(uri -> agentsByDynamicUri.put(RedirectUris.portless(uri), agent.name()));
        }
    }

    void check(Item.Connection connection) {
        Item.SignIn signIn = connection.signIn();
        if (signIn == null) {
            return;
        }
        flaws.note(Spelling.url(connection.issuer()), "issuer");
        flaws.note(Spelling.id("a client's id", signIn.clientId()), "signIn", "clientId");
        String secret = signIn.secret();
        if (secret != null) {
            flaws.note(SourceRules.secretName(secret, "secret"), "signIn", "secret");
        }
        for (String scope : signIn.scopes()) {
            flaws.note(
                    unless(scope.matches("[!-~]+"), quote(scope) + " is not one scope. List each by itself."),
                    "signIn",
                    "scopes");
        }
    }

    void check(Item.Agent agent) {
        Item.Consenters consent = agent.consent();
        if (consent != null) {
            identities.check(consent.listed(), "consent");
        }
        Item.OAuth oauth = agent.oauth();
        oauth.redirectUris().forEach(uri -> flaws.note(RedirectUris.faultOfListed(uri), "oauth", "redirectUris"));
        for (String url : oauth.metadataDocuments()) {
            flaws.note(
                    Spelling.url(url).or(() -> shared(agent, url, agentsByDocument.get(url).stream())),
                    "oauth",
                    "metadataDocuments");
        }
        for (String uri : oauth.dynamicRedirectUris()) {
            var agents = RedirectUris.covering(uri).stream().flatMap(each -> agentsByDynamicUri.get(each).stream());
            flaws.note(
                    RedirectUris.faultOfListed(uri).or(() -> shared(agent, uri, agents)),
                    "oauth",
                    "dynamicRedirectUris");
        }
        oauth.publicKeys().forEach(key -> flaws.note(PublicKeys.fault(key), "oauth", "publicKeys"));
        String keys = oauth.jwksUri();
        if (keys != null) {
            flaws.note(Spelling.url(keys), "oauth", "jwksUri");
        }
    }

    private static Optional<String> shared(Item.Agent agent, String url, Stream<String> agents) {
        return agents.filter(name -> !name.equals(agent.name()))
                .sorted()
                .findFirst()
                .map(other -> "Agent " + other + " covers " + quote(url) + " too, and a client can be only one agent.");
    }
}
