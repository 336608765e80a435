package dev.xokepoint.catalog.change;

import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Whether an edit may let through a call that was refused before, or send calls or credentials elsewhere.
final class Widening {
    private Widening() {}

    static boolean of(Edit edit) {
        Item before = edit.before();
        return switch (edit.after()) {
            // A new server has no approved tool, but discovery and handshakes need none to send a credential.
            case Item.Server now -> before instanceof Item.Server was ? widens(was, now) : now.auth() != null;
            case Item.Tool now -> before instanceof Item.Tool was && widens(was, now);
            case Item.Agent now -> before instanceof Item.Agent was ? widens(was, now) : now.enabled();
            case Item.Delegation now -> !(before instanceof Item.Delegation was) || later(was.expires(), now.expires());
            case Item.Grant now -> !(before instanceof Item.Grant was) || widens(was, now);
            case Item.GroupDelegation now ->
                !(before instanceof Item.GroupDelegation was) || later(was.expires(), now.expires());
            // Losing a member widens too, where a condition keeps a group out.
            case Item.Group _ -> true;
            // Any other issuer, key, audience or claim may let other tokens in.
            case Item.Connection now -> now.enabled();
            case Item.Store now -> before != null || now.auth() != null;
            case Item.Fact now -> before != null || now.auth() != null;
            case Item.Administrator now ->
                !(before instanceof Item.Administrator was) || !was.role().includes(now.role());
            case Item.Consent _, Item.AdminToken _, Item.Gateway _ -> true;
            case null ->
                before instanceof Item.Suspension
                        || before instanceof Item.Hold
                        || before instanceof Item.Group
                        || (before instanceof Item.Tool was && widens(was, Item.Tool.plain(was.server(), was.name())));
            default -> false;
        };
    }

    private static boolean widens(Item.Server was, Item.Server now) {
        return (now.enabled() && !was.enabled())
                || !now.url().equals(was.url())
                || !Objects.equals(now.auth(), was.auth())
                || widens(was.users(), now.users());
    }

    private static boolean widens(Item.Tool was, Item.Tool now) {
        return (now.enabled() && !was.enabled())
                || !Set.copyOf(now.mappings()).containsAll(was.mappings())
                || widens(was.users(), now.users());
    }

    private static boolean widens(Item.@Nullable Users was, Item.@Nullable Users now) {
        return was != null
                && (now == null
                        || !was.subjects().containsAll(now.subjects())
                        || !was.groups().containsAll(now.groups()));
    }

    private static boolean widens(Item.Agent was, Item.Agent now) {
        return (now.enabled() && !was.enabled())
                || (now.reportOnly() && !was.reportOnly())
                || (now.listUngranted() && !was.listUngranted())
                || !was.clients().entrySet().containsAll(now.clients().entrySet())
                || widens(was.consent(), now.consent())
                || widens(was.oauth(), now.oauth());
    }

    private static boolean widens(Item.@Nullable Consenters was, Item.@Nullable Consenters now) {
        return now != null && (was == null || (!was.any() && (now.any() || widens(was.listed(), now.listed()))));
    }

    private static boolean widens(Item.OAuth was, Item.OAuth now) {
        return !was.redirectUris().containsAll(now.redirectUris())
                || !was.metadataDocuments().containsAll(now.metadataDocuments())
                || !was.dynamicRedirectUris().containsAll(now.dynamicRedirectUris())
                || !was.publicKeys().containsAll(now.publicKeys())
                || (now.jwksUri() != null && !Objects.equals(was.jwksUri(), now.jwksUri()));
    }

    private static boolean widens(Item.Grant was, Item.Grant now) {
        return later(was.expires(), now.expires())
                || !Set.copyOf(now.conditions()).containsAll(was.conditions())
                // A type that is not listed is not limited.
                || was.resources().entrySet().stream()
                        .anyMatch(limit -> !limit.getValue()
                                .covers(now.resources().getOrDefault(limit.getKey(), Item.Resources.ANY)));
    }

    private static boolean later(@Nullable Instant was, @Nullable Instant now) {
        return was != null && (now == null || now.isAfter(was));
    }
}
