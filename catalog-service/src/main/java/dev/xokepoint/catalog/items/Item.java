package dev.xokepoint.catalog.items;

import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The smallest piece of the catalog that changes by itself. Items are never modified, and are stored as
/// JSON under their components' names: add components, and never rename one.
public sealed interface Item {
    Key key();

    /// What the catalog knows of itself: where it is, its OpenFGA store, and the keys of `local`.
    record Installation(String publicUrl, String jwks, StoreId store, String modelDigest) implements Item {
        @Override
        public Key key() {
            return Key.INSTALLATION;
        }
    }

    record StoreId(String store, String model) {}

    record Server(String name, String url, boolean enabled, List<String> recordArgs, Duration idle, Duration total)
            implements Item {
        public static final Duration DEFAULT_IDLE = Duration.ofSeconds(30);
        public static final Duration DEFAULT_TOTAL = Duration.ofMinutes(5);

        public static Server plain(String name, String url) {
            return new Server(name, url, true, List.of(), DEFAULT_IDLE, DEFAULT_TOTAL);
        }

        @Override
        public Key key() {
            return Key.of(Kind.SERVER, name);
        }
    }

    /// A tool's optional settings.
    record Tool(String server, String name, boolean enabled, List<Mapping> mappings) implements Item {
        public static Tool plain(String server, String name) {
            return new Tool(server, name, true, List.of());
        }

        @Override
        public Key key() {
            return new Key(Kind.TOOL, server, name);
        }
    }

    record Mapping(String type, String id) {}

    /// How a server spoke when it was last discovered.
    record Listing(String server, Transport transport, String protocolVersion) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.LISTING, server);
        }
    }

    /// A tool as it was last fetched. The digest covers the server's URL and transport too.
    record Definition(
            String server,
            String tool,
            String json,
            String digest,
            @Nullable String problem) implements Item {
        @Override
        public Key key() {
            return new Key(Kind.DEFINITION, server, tool);
        }
    }

    /// What an administrator decided on one exact definition.
    record Review(String server, String tool, String json, String digest, State state) implements Item {
        public enum State {
            APPROVED,
            QUARANTINED,
            REJECTED
        }

        @Override
        public Key key() {
            return new Key(Kind.REVIEW, server, tool);
        }
    }

    record Agent(String name, boolean enabled, boolean reportOnly, Map<String, String> clients) implements Item {
        public static Agent plain(String name) {
            return new Agent(name, true, false, Map.of());
        }

        @Override
        public Key key() {
            return Key.of(Kind.AGENT, name);
        }
    }

    record Delegation(
            String agent, String subject, @Nullable Instant expires) implements Item {
        @Override
        public Key key() {
            return new Key(Kind.DELEGATION, agent, subject);
        }
    }

    /// `resources` has the granted ids of each type.
    record Grant(
            String agent,
            String server,
            String tool,
            SortedMap<String, Resources> resources,
            List<Condition> conditions,
            @Nullable Instant expires)
            implements Item {
        public static Grant plain(String agent, String server, String tool) {
            return new Grant(agent, server, tool, new TreeMap<>(), List.of(), null);
        }

        @Override
        public Key key() {
            return Key.grant(agent, server, tool);
        }
    }

    record Resources(boolean any, SortedSet<String> ids) {
        public static final Resources ANY = new Resources(true, new TreeSet<>());

        public static Resources of(List<String> ids) {
            return new Resources(false, new TreeSet<>(ids));
        }

        public Resources plus(Resources more) {
            var all = new TreeSet<>(ids);
            all.addAll(more.ids);
            return any || more.any ? ANY : new Resources(false, all);
        }

        public boolean covers(Resources other) {
            return any || (!other.any && ids.containsAll(other.ids));
        }
    }

    record Condition(String name, String require) {}
}
