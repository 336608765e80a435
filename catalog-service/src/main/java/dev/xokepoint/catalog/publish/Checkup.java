package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.Neighbours;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Health;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Readiness;
import io.grpc.Channel;
import io.micronaut.context.annotation.Requires;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/// The health of each part, as this catalog sees it. All are tried at once, and none is waited for beyond 2 s.
@Singleton
@Requires(env = AdminServer.ENVIRONMENT)
public final class Checkup {
    /// `state` is `healthy`, `behind`, `unknown` or `failing`.
    public record Part(String name, String state, String detail) {}

    private record Finding(String state, String detail) {}

    private final Live live;
    private final Followers followers;
    private final OpenFga openFga;
    private final Neighbours neighbours;

    Checkup(Live live, Followers followers, OpenFga openFga, Neighbours neighbours) {
        this.live = live;
        this.followers = followers;
        this.openFga = openFga;
        this.neighbours = neighbours;
    }

    public List<Part> parts() {
        var tries = List.of(
                attempt("PEP", () -> following(Role.PEP)),
                attempt("PDP", this::pdp),
                attempt("Audit", () -> able(neighbours.audit(), "It commits records.")),
                attempt("OpenFGA", this::store),
                attempt("PostgreSQL", this::database));
        return tries.stream().map(CompletableFuture::join).toList();
    }

    private Finding following(Role role) {
        Followers.Count count = followers.count(role).join();
        if (count.all() == 0) {
            return new Finding("unknown", "None follows this catalog. It is stopped, or follows another.");
        }
        String all = count.all() + (count.all() == 1 ? " follows" : " follow") + " this catalog, ";
        return count.behind() == 0
                ? new Finding("healthy", all + "with the latest change.")
                : new Finding("behind", all + count.behind() + " without the latest change.");
    }

    private Finding pdp() {
        Finding able = able(neighbours.pdp(), "It decides, and follows another catalog.");
        Finding following = following(Role.PDP);
        return following.state().equals("unknown") ? able : following;
    }

    private static Finding able(Channel service, String detail) {
        Health.of(service).join();
        return new Finding("healthy", detail);
    }

    private Finding store() {
        Optional<Item.Installation> installation = live.read(items -> Optional.ofNullable(items.installation()));
        if (installation.isEmpty()
                || openFga.fences(installation.get().store().store()).size() != 1) {
            return new Finding("failing", "Its store has no fence. The catalog builds a new one.");
        }
        int writesLeft = live.writesLeft();
        return writesLeft == 0
                ? new Finding("healthy", "It holds the latest change.")
                : new Finding("behind", "A change is being written. Writes left: " + writesLeft + ".");
    }

    private Finding database() {
        return new Finding("healthy", "It holds change " + live.history(History::lastChange) + ".");
    }

    private static CompletableFuture<Part> attempt(String name, Supplier<Finding> probe) {
        return CompletableFuture.supplyAsync(probe, Thread::startVirtualThread)
                .orTimeout(Readiness.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> new Finding(
                        "failing",
                        Futures.cause(failure) instanceof TimeoutException
                                ? "No answer within " + Readiness.PATIENCE.toSeconds() + " s."
                                : "It cannot do its job: " + Words.of(failure) + "."))
                .thenApply(found -> new Part(name, found.state(), found.detail()));
    }
}
