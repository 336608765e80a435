package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;

import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Suspensions;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Resource;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/// One part of a [Fix].
public sealed interface Remedy {
    /// For what had expired, since it was meant to end.
    Duration RENEWAL = Duration.ofDays(1);

    /// What no command does.
    record Advice(String text) implements Remedy {}

    sealed interface Command extends Remedy {
        /// For a shell.
        String line();

        boolean isDone(Items items, Instant now);
    }

    /// A command that is a single change, and needs no look at anything else first.
    sealed interface Change extends Command {
        void make(Hands hands);
    }

    /// Who makes a change, when, and by which operations.
    record Hands(String who, Instant now, Live live, Agents agents, Suspensions suspensions) {
        private boolean holds(Key key) {
            return live.read(items -> items.get(key) != null);
        }

        /// To the hour, so that the plan that is confirmed is the one that was shown.
        private Instant renewedUntil() {
            return now.plus(RENEWAL).truncatedTo(ChronoUnit.HOURS);
        }
    }

    record Review(String server, String tool) implements Command {
        @Override
        public String line() {
            return "xokepoint review " + Shell.quote(server);
        }

        @Override
        public boolean isDone(Items items, Instant now) {
            Item.Review review = items.review(server, tool);
            return review != null
                    && review.state() == Item.Review.State.APPROVED
                    && items.tool(server, tool).enabled();
        }
    }

    record Delegate(String agent, String subject) implements Change {
        @Override
        public String line() {
            return "xokepoint delegate" + Shell.option("agent", agent) + Shell.option("subject", subject);
        }

        @Override
        public boolean isDone(Items items, Instant now) {
            Item.Delegation held = items.delegationInAll(agent, subject);
            return held != null && (held.expires() == null || now.isBefore(held.expires()));
        }

        @Override
        public void make(Hands hands) {
            boolean lapsed = hands.holds(new Key(Kind.DELEGATION, agent, subject));
            hands.agents()
                    .delegate(hands.who(), new Item.Delegation(agent, subject, lapsed ? hands.renewedUntil() : null));
        }
    }

    /// It is `extended` if the agent had a grant then. That keeps its expiry, so one that had expired `renews`.
    record Grant(String agent, String server, String tool, List<Resource> resources, boolean extended, boolean renews)
            implements Change {

        @Override
        public String line() {
            var line = new StringBuilder("xokepoint grant")
                    .append(Shell.option("agent", agent))
                    .append(Shell.option("server", server))
                    .append(Shell.option("tool", tool));
            resources.forEach(each -> line.append(Shell.option("resource", each.getType() + "=" + each.getId())));
            return line + (renews ? Shell.option("expires", RENEWAL.toDays() + "d") : "");
        }

        @Override
        public boolean isDone(Items items, Instant now) {
            return items.get(Key.grant(agent, server, tool)) instanceof Item.Grant held
                    && !held.hasExpired(now)
                    && resources.stream().allMatch(each -> held.covers(each.getType(), each.getId()));
        }

        @Override
        public void make(Hands hands) {
            SortedMap<String, Item.Resources> byType = new TreeMap<>();
            resources.forEach(each ->
                    byType.merge(each.getType(), Item.Resources.of(List.of(each.getId())), Item.Resources::plus));
            if (extended && !hands.holds(Key.grant(agent, server, tool))) {
                throw CONFLICT.because("The grant has been revoked since, and this would bring it back without its"
                        + " conditions and expiry. Grant the tool anew on the agent's page.");
            }
            Instant expires = renews ? hands.renewedUntil() : null;
            var grant = new Item.Grant(agent, server, tool, byType, List.of(), expires);
            hands.agents().grant(hands.who(), List.of(grant));
        }
    }

    record Enable(String agent) implements Change {
        @Override
        public String line() {
            return "xokepoint agent enable " + Shell.quote(agent);
        }

        @Override
        public boolean isDone(Items items, Instant now) {
            Item.Agent held = items.agent(agent);
            return held != null && held.enabled();
        }

        @Override
        public void make(Hands hands) {
            hands.agents().update(hands.who(), agent, true, null);
        }
    }

    record Resume(Item.Suspension.Target target, String name) implements Change {
        @Override
        public String line() {
            return "xokepoint resume " + Words.of(target) + " " + Shell.quote(name);
        }

        @Override
        public boolean isDone(Items items, Instant now) {
            return !items.isSuspended(target, name);
        }

        @Override
        public void make(Hands hands) {
            hands.suspensions().resume(hands.who(), target, name);
        }
    }
}
