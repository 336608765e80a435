package dev.xokepoint.e2e.oracle;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A policy, and the customer's store beside it, as plain data.
///
/// @param members of each group in the catalog
/// @param users the subjects and groups that may use a tool, for those tools that list any
/// @param writers the repositories that each subject may write, by the customer's store
record World(
        List<Agent> agents,
        Map<String, List<String>> members,
        Map<Tool, List<String>> users,
        List<String> suspended,
        Map<String, List<String>> writers) {

    /// `relation` is that of the `subjectCheck` on its repositories.
    enum Tool {
        PING(false, false, ""),
        READ(false, true, ""),
        PUSH(true, false, "writer"),
        MOVE(true, true, ""),
        /// The customer's store answers its check with an error.
        MISNAMED(true, false, "unheard"),
        UNREVIEWED(false, false, "");

        final boolean mapsRepos;
        final boolean mapsPath;
        final String relation;

        Tool(boolean mapsRepos, boolean mapsPath, String relation) {
            this.mapsRepos = mapsRepos;
            this.mapsPath = mapsPath;
            this.relation = relation;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Agent(
            String name,
            boolean enabled,
            boolean listUngranted,
            List<Delegation> delegations,
            Map<Tool, Grant> grants) {}

    /// `from` is a subject or a group.
    record Delegation(String from, @Nullable Instant expires) {}

    record Grant(
            Granted repos,
            Granted paths,
            List<Condition> conditions,
            @Nullable Instant expires) {}

    record Granted(boolean any, List<String> listed, List<String> under) {}

    /// `scope` is null without `authorization_details`, and `level` without that claim.
    record Token(
            String subject,
            List<String> groups,
            @Nullable List<Scope> scope,
            @Nullable Integer level) {}

    record Scope(String server, List<Tool> tools) {}

    /// `size` is null to leave out a required argument. `item` is the parameter of the fact.
    record Call(
            Token token,
            Tool tool,
            List<String> repos,
            String path,
            @Nullable Integer size,
            boolean urgent,
            Item item) {}

    /// What the fact's source knows. The one that has no `json` is a 404.
    enum Item {
        OPEN("{\"open\":true}"),
        SHUT("{\"open\":false}"),
        WORDY("{\"open\":\"yes\"}"),
        BLANK("{}"),
        ABSENT("");

        final String json;

        Item(String json) {
            this.json = json;
        }
    }

    /// Each in CEL, and again in Java, where null is a failure.
    enum Condition {
        SMALL("args.size < 50"),
        DIVIDES("100 / args.size > 1"),
        CALM("!args.?urgent.orValue(false)"),
        INSIDER("'corp/g0' in subject.groups || subject.id == 'corp/u1'"),
        SENIOR("subject.claims.level >= 2"),
        MODERN("now > timestamp('2020-01-01T00:00:00Z') && tool != 'move'"),
        OPEN("facts.item.open");

        final String cel;

        Condition(String cel) {
            this.cel = cel;
        }

        @Nullable
        Boolean of(Call call, int size, Set<String> groups) {
            Integer level = call.token().level();
            return switch (this) {
                case SMALL -> size < 50;
                case DIVIDES -> size == 0 ? null : 100 / size > 1;
                case CALM -> !call.urgent();
                case INSIDER ->
                    groups.contains("corp/g0") || call.token().subject().equals("corp/u1");
                case SENIOR -> level == null ? null : level >= 2;
                case MODERN -> call.tool() != Tool.MOVE;
                case OPEN -> Map.of(Item.OPEN, true, Item.SHUT, false).get(call.item());
            };
        }
    }
}
