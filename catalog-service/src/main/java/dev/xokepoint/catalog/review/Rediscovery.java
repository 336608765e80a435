package dev.xokepoint.catalog.review;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Asks every enabled server for its tools again, on a schedule.
public final class Rediscovery implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Rediscovery.class);
    private static final Author AUTHOR = new Author("xokepoint", "rediscovery");
    private static final int DEFAULT_SECONDS = 300;
    private static final int AT_ONCE = 8;

    private final Live live;
    private final Changes changes;
    private final Fetcher fetcher;
    private final InstantSource clock;
    private final ScheduledExecutorService workers = Executors.newScheduledThreadPool(
            AT_ONCE, Thread.ofVirtual().name("catalog-rediscovery").factory());

    /// A slow server is not asked twice at once, and holds up no round.
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    public Rediscovery(Settings settings, Live live, Changes changes, Fetcher fetcher, InstantSource clock) {
        this.live = live;
        this.changes = changes;
        this.fetcher = fetcher;
        this.clock = clock;
        int seconds = settings.positive("REDISCOVERY_SECONDS", DEFAULT_SECONDS);
        var _ = workers.scheduleWithFixedDelay(() -> attempt("the servers", this::round), seconds, seconds, SECONDS);
    }

    private void round() {
        for (Item server : live.read(items -> items.all(Kind.SERVER))) {
            String name = server.key().owner();
            if (busy.add(name)) {
                workers.execute(() -> {
                    attempt("server " + name, () -> rediscover(name));
                    busy.remove(name);
                });
            }
        }
    }

    private void rediscover(String name) {
        List<?> known = live.read(items -> known(items, name));
        if (!(known.getFirst() instanceof Item.Server server) || !server.enabled()) {
            return;
        }
        Findings findings = fetcher.start(server).get();
        Consumer<Draft> editor = draft -> {
            // What somebody else has fetched meanwhile may be newer.
            if (known(draft, name).equals(known)) {
                findings.recordUnseen(draft, clock.instant());
            }
        };
        // Most rounds find nothing, and need not wait for the publishing lock.
        boolean news = live.read(items -> {
            var draft = new Draft(items);
            editor.accept(draft);
            return !draft.edits().isEmpty();
        });
        if (news && changes.make(AUTHOR, (draft, _) -> editor.accept(draft)).change() != null) {
            log.warn("Server {} has changed. See: xokepoint review {}", name, name);
        }
    }

    private static List<?> known(Items items, String name) {
        return Arrays.asList(items.server(name), items.listing(name), items.ownedBy(Kind.DEFINITION, name));
    }

    /// A failure changes nothing, and is logged when it begins.
    private void attempt(String what, Runnable work) {
        try {
            work.run();
            failing.remove(what);
        } catch (RuntimeException e) {
            if (failing.add(what) && !workers.isShutdown()) {
                log.warn("Cannot rediscover {}, and will keep trying: {}", what, Invisible.spelled(Words.of(e)));
            }
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
