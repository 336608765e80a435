package dev.xokepoint.catalog.review;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.change.Warnings;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Registers, discovers and reviews servers. A server is asked before the lock is taken, so a slow one holds up nobody.
/// A review is supplied, since it parses every definition and not every caller shows it.
public final class Servers {
    /// `failure` is why a server that has been registered could not be discovered.
    public record Added(
            Supplier<ServerReview> review, @Nullable String failure) {}

    private final Live live;
    private final Changes changes;
    private final Fetcher fetcher;

    public Servers(Live live, Changes changes, Fetcher fetcher) {
        this.live = live;
        this.changes = changes;
        this.fetcher = fetcher;
    }

    /// `bearerSecret` names the secret that the server gets as a bearer token.
    public Added add(String who, String name, String url, @Nullable String bearerSecret) {
        Spelling.name("a server", name).or(() -> Spelling.url(url)).ifPresent(fault -> {
            throw INVALID.because(fault);
        });
        var server = Item.Server.plain(name, url).with(bearerSecret == null ? null : new Item.Auth(null, bearerSecret));
        Item.Server asked = live.read(items -> requireSame(items, server));
        if (asked.auth() != null) {
            changes.rehearse((draft, _) -> draft.put(requireSame(draft, server)));
        }
        Supplier<Findings> fetch = fetcher.start(asked);
        var author = new Author(who, "server add");
        Findings findings;
        try {
            findings = fetch.get();
        } catch (RefusedException failure) {
            if (bearerSecret == null) {
                throw failure;
            }
            // A refusal leaves no record, and the history must show wherever a credential was sent.
            var review = change(author, name, draft -> {
                draft.put(requireSame(draft, server));
                return List.of(Words.of(failure));
            });
            return new Added(review, Words.of(failure));
        }
        var review = change(author, name, draft -> {
            draft.put(requireSame(draft, server));
            findings.record(draft);
            return List.of();
        });
        return new Added(review, null);
    }

    /// For a caller that shows every definition.
    public ServerReview rediscover(String who, String name) {
        return rediscover(who, name, Findings::record).get();
    }

    /// For a caller that shows only some: a new definition is then decided on only with its digest.
    public void rediscoverUnseen(String who, String name, Instant now) {
        var _ = rediscover(who, name, (findings, draft) -> findings.recordUnseen(draft, now));
    }

    private Supplier<ServerReview> rediscover(String who, String name, BiConsumer<Findings, Draft> recorder) {
        Item.Server server = live.read(items -> existing(items, name));
        Findings findings = fetcher.start(server).get();
        return change(new Author(who, "discover"), name, draft -> {
            existing(draft, name);
            requireSameUrl(draft, server);
            recorder.accept(findings, draft);
            return List.of();
        });
    }

    public ServerReview show(String name) {
        return live.read(items -> ServerReview.of(items, existing(items, name), List.of()))
                .get();
    }

    public Supplier<ServerReview> decide(String who, String name, Decision decision) {
        return change(
                new Author(who, "review"),
                name,
                draft -> decision.record(draft, existing(draft, name).name()));
    }

    /// `editor` returns its warnings.
    private Supplier<ServerReview> change(Author author, String name, Function<Draft, List<String>> editor) {
        var review = new AtomicReference<Supplier<ServerReview>>();
        changes.make(author, (draft, _) -> {
            List<String> warnings = new ArrayList<>(editor.apply(draft));
            warnings.addAll(Warnings.aboutUnlisted(draft, name));
            review.set(ServerReview.of(draft, existing(draft, name), warnings));
        });
        return Objects.requireNonNull(review.get());
    }

    private static Item.Server requireSame(Items items, Item.Server server) {
        Item.Server registered = requireSameUrl(items, server);
        if (server.auth() != null && !server.auth().equals(registered.auth())) {
            throw CONFLICT.because(
                    "Server " + server.name() + " is registered without this credential. Use apply to change that.");
        }
        return registered;
    }

    /// Returns the registered server, or the given one if its name is free.
    private static Item.Server requireSameUrl(Items items, Item.Server server) {
        Item.Server registered = Objects.requireNonNullElse(items.server(server.name()), server);
        if (!registered.url().equals(server.url())) {
            throw CONFLICT.because(
                    "Server " + server.name() + " is registered with another URL. Use apply to move it.");
        }
        return registered;
    }

    public static Item.Server existing(Items items, String name) {
        Item.Server server = items.server(name);
        if (server == null) {
            throw NOT_FOUND.because(Hints.unknown(items, Kind.SERVER, name));
        }
        return server;
    }
}
