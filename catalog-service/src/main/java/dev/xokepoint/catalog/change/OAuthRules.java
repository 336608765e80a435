package dev.xokepoint.catalog.change;

import dev.xokepoint.catalog.items.Item;

/// The rules for how people and agents get tokens from the built-in issuer.
record OAuthRules(IdentityRules identities, Flaws flaws) {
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
    }

    void check(Item.Agent agent) {
        Item.Consenters consent = agent.consent();
        if (consent != null) {
            identities.check(consent.listed(), "consent");
        }
        Item.OAuth oauth = agent.oauth();
        oauth.metadataDocuments().forEach(url -> flaws.note(Spelling.url(url), "oauth", "metadataDocuments"));
        String keys = oauth.jwksUri();
        if (keys != null) {
            flaws.note(Spelling.url(keys), "oauth", "jwksUri");
        }
    }
}
