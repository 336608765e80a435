package dev.xokepoint.catalog.items;

import com.google.common.collect.Sets;
import dev.xokepoint.kit.Words;
import dev.xokepoint.policy.cel.Paths;
import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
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

    /// What the catalog knows of itself: where it is, and its OpenFGA store.
    record Installation(String publicUrl, StoreId store, String modelDigest) implements Item {
        @Override
        public Key key() {
            return Key.INSTALLATION;
        }
    }

    record StoreId(String store, String model) {}

    record Connection(
            String name,
            boolean enabled,
            String issuer,
            @Nullable String jwksUri,
            SortedSet<String> audiences,
            Claims claims,
            @Nullable SignIn signIn)
            implements Item {
        public Connection with(boolean nowEnabled) {
            return new Connection(name, nowEnabled, issuer, jwksUri, audiences, claims, signIn);
        }

        @Override
        public Key key() {
            return Key.of(Kind.CONNECTION, name);
        }
    }

    /// Xokepoint's own client at a connection, through which people sign in. `secret` names one.
    record SignIn(String clientId, @Nullable String secret, SortedSet<String> scopes) {}

    /// Gives a role to a subject or a group.
    record Administrator(boolean group, String name, AdminRole role) implements Item {
        @Override
        public Key key() {
            return key(group, name);
        }

        public static Key key(boolean group, String name) {
            return new Key(Kind.ADMINISTRATOR, group ? "group" : "subject", name);
        }
    }

    /// A credential for automation, known by its SHA-256.
    record AdminToken(
            String name,
            AdminRole role,
            String digest,
            @Nullable Instant expires) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.ADMIN_TOKEN, name);
        }
    }

    /// An outside gateway that may ask the PDP, known by the SHA-256 of its credential.
    record Gateway(String name, String digest) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.GATEWAY, name);
        }
    }

    /// `sealed` is the private JWK, encrypted under the master key.
    record SigningKey(Purpose purpose, String id, String publicJwk, String sealed, Instant made) implements Item {
        /// The PEP holds a key for servers, so that one must not make a token that a gateway takes.
        public enum Purpose {
            TOKENS,
            SERVERS
        }

        @Override
        public Key key() {
            return new Key(Kind.SIGNING_KEY, Words.of(purpose), id);
        }
    }

    record Claims(String subject, String agent, String groups) {
        public static final Claims DEFAULT = new Claims("sub", "azp", "groups");
    }

    record Group(String name, SortedSet<String> members) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.GROUP, name);
        }
    }

    /// A customer's own OpenFGA store.
    record Store(
            String name,
            String url,
            String storeId,
            @Nullable String modelId,
            Map<String, String> user,
            @Nullable Auth auth)
            implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.STORE, name);
        }
    }

    record Fact(
            String name,
            String url,
            Map<String, String> params,
            Duration timeout,
            int maxBytes,
            @Nullable Auth auth) implements Item {
        public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);
        public static final int DEFAULT_MAX_BYTES = 1 << 20;

        @Override
        public Key key() {
            return Key.of(Kind.FACT, name);
        }
    }

    /// `sealed` is encrypted under the master key.
    record Secret(String name, String sealed) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.SECRET, name);
        }
    }

    /// Blocks every call, from the restore of a backup until its confirmation.
    record Hold(Instant backedUp) implements Item {
        @Override
        public Key key() {
            return Key.HOLD;
        }
    }

    /// A tool's name is `server/tool`.
    record Suspension(Target target, String name) implements Item {
        public enum Target {
            SUBJECT,
            AGENT,
            SERVER,
            TOOL
        }

        @Override
        public Key key() {
            return new Key(Kind.SUSPENSION, Words.of(target), name);
        }
    }

    record Server(
            String name,
            String url,
            boolean enabled,
            List<String> recordArgs,
            Duration idle,
            Duration total,
            @Nullable ServerAuth auth,
            @Nullable Users users)
            implements Item {
        public static final Duration DEFAULT_IDLE = Duration.ofSeconds(30);
        public static final Duration DEFAULT_TOTAL = Duration.ofMinutes(5);

        public static Server plain(String name, String url) {
            return new Server(name, url, true, List.of(), DEFAULT_IDLE, DEFAULT_TOTAL, null, null);
        }

        public Server with(@Nullable ServerAuth nowAuth) {
            return new Server(name, url, enabled, recordArgs, idle, total, nowAuth, users);
        }

        /// A review holds for one URL only.
        public boolean isAtSameUrlIn(Items items) {
            Server other = items.server(name);
            return other != null && other.url.equals(url);
        }

        @Override
        public Key key() {
            return Key.of(Kind.SERVER, name);
        }
    }

    /// A tool's optional settings.
    record Tool(
            String server,
            String name,
            boolean enabled,
            List<Mapping> mappings,
            @Nullable Users users) implements Item {
        public static Tool plain(String server, String name) {
            return new Tool(server, name, true, List.of(), null);
        }

        @Override
        public Key key() {
            return new Key(Kind.TOOL, server, name);
        }
    }

    record Mapping(String type, String id, @Nullable SubjectCheck subjectCheck) {}

    record SubjectCheck(String store, String relation) {}

    record Users(SortedSet<String> subjects, SortedSet<String> groups) {}

    /// Names a secret. Without a `header`, it is sent as a bearer token.
    record Auth(@Nullable String header, String secret) implements ServerAuth {}

    /// How a server spoke when it was last discovered.
    record Listing(String server, Transport transport, String protocolVersion) implements Item {
        @Override
        public Key key() {
            return Key.of(Kind.LISTING, server);
        }
    }

    /// A tool as it was last fetched. The digest covers the server's URL and transport too.
    ///
    /// @param unseenSince when a scheduled rediscovery found it, unless an administrator has fetched it since
    record Definition(
            String server,
            String tool,
            String json,
            String digest,
            @Nullable String problem,
            @Nullable Instant unseenSince)
            implements Item {
        public Definition withUnseenSince(@Nullable Instant time) {
            return new Definition(server, tool, json, digest, problem, time);
        }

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

    record Agent(
            String name,
            boolean enabled,
            boolean reportOnly,
            Map<String, String> clients,
            boolean listUngranted,
            @Nullable Consenters consent,
            OAuth oauth)
            implements Item {
        public static Agent plain(String name) {
            return new Agent(name, true, false, Map.of(), false, null, OAuth.NONE);
        }

        public Agent with(boolean nowEnabled, boolean nowReportOnly) {
            return new Agent(name, nowEnabled, nowReportOnly, clients, listUngranted, consent, oauth);
        }

        @Override
        public Key key() {
            return Key.of(Kind.AGENT, name);
        }
    }

    /// Who may delegate to an agent by themselves: anyone who can sign in, or those listed.
    record Consenters(boolean any, Users listed) {
        public boolean include(String subject, Collection<String> groups) {
            return any || listed.subjects().contains(subject) || !Collections.disjoint(listed.groups(), groups);
        }
    }

    /// The clients of the built-in issuer that are this agent.
    ///
    /// @param redirectUris of the client whose id is the agent's name
    /// @param metadataDocuments the URLs that are other clients' ids
    /// @param dynamicRedirectUris those that a dynamic registration may have
    /// @param publicKeys with those at `jwksUri`, what its `private_key_jwt` is checked by
    record OAuth(
            SortedSet<String> redirectUris,
            SortedSet<String> metadataDocuments,
            SortedSet<String> dynamicRedirectUris,
            SortedSet<String> publicKeys,
            @Nullable String jwksUri) {
        public static final OAuth NONE =
                new OAuth(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), null);
    }

    /// A delegation that its subject made. No configuration file holds it.
    record Consent(String agent, String subject, Instant given) implements Item {
        @Override
        public Key key() {
            return new Key(Kind.CONSENT, agent, subject);
        }
    }

    record Delegation(
            String agent, String subject, @Nullable Instant expires) implements Item {
        @Override
        public Key key() {
            return new Key(Kind.DELEGATION, agent, subject);
        }
    }

    record GroupDelegation(
            String agent, String group, @Nullable Instant expires) implements Item {
        @Override
        public Key key() {
            return new Key(Kind.GROUP_DELEGATION, agent, group);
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

        public boolean covers(String type, String id) {
            Resources granted = resources.get(type);
            return granted != null && granted.covers(Resources.of(List.of(id)));
        }

        public boolean hasExpired(Instant now) {
            return expires != null && !now.isBefore(expires);
        }

        @Override
        public Key key() {
            return Key.grant(agent, server, tool);
        }
    }

    record Resources(boolean any, SortedSet<String> ids, SortedSet<String> under) {
        public static final Resources ANY = new Resources(true, new TreeSet<>(), new TreeSet<>());

        public static Resources of(List<String> ids) {
            return new Resources(false, new TreeSet<>(ids), new TreeSet<>());
        }

        public Resources plus(Resources more) {
            return any || more.any
                    ? ANY
                    : new Resources(
                            false,
                            new TreeSet<>(Sets.union(ids, more.ids)),
                            new TreeSet<>(Sets.union(under, more.under)));
        }

        public boolean covers(Resources other) {
            return any
                    || (!other.any
                            && other.ids.stream().allMatch(id -> ids.contains(id) || encloses(id))
                            && other.under.stream().allMatch(this::encloses));
        }

        private boolean encloses(String path) {
            return under.stream().anyMatch(folder -> Paths.isUnder(path, folder));
        }
    }

    record Condition(String name, String require) {}
}
