package dev.xokepoint.catalog.items;

import java.util.Locale;

/// The kinds of item. Their words are a stored format, and a new one needs a migration: see `V2__kinds.sql`.
public enum Kind {
    INSTALLATION(Item.Installation.class, false),
    CONNECTION(Item.Connection.class, true),
    GROUP(Item.Group.class, true),
    STORE(Item.Store.class, true),
    FACT(Item.Fact.class, true),
    SERVER(Item.Server.class, true),
    TOOL(Item.Tool.class, true),
    LISTING(Item.Listing.class, false),
    DEFINITION(Item.Definition.class, false),
    REVIEW(Item.Review.class, false),
    AGENT(Item.Agent.class, true),
    DELEGATION(Item.Delegation.class, true),
    GROUP_DELEGATION(Item.GroupDelegation.class, true),
    GRANT(Item.Grant.class, true),
    SECRET(Item.Secret.class, false),
    SUSPENSION(Item.Suspension.class, false),
    CONSENT(Item.Consent.class, false),
    ADMINISTRATOR(Item.Administrator.class, true),
    ADMIN_TOKEN(Item.AdminToken.class, false),
    GATEWAY(Item.Gateway.class, false),
    SIGNING_KEY(Item.SigningKey.class, false),
    HOLD(Item.Hold.class, false);

    private final Class<? extends Item> type;
    private final boolean configured;

    Kind(Class<? extends Item> type, boolean configured) {
        this.type = type;
        this.configured = configured;
    }

    public static Kind of(String word) {
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Class<? extends Item> type() {
        return type;
    }

    /// Whether a configuration file holds items of this kind.
    public boolean configured() {
        return configured;
    }
}
