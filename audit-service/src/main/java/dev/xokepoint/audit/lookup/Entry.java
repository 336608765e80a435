package dev.xokepoint.audit.lookup;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Filter;
import java.util.ArrayList;
import java.util.List;

/// An entry that can stand for a record, with where it is in the trail.
sealed interface Entry {
    Commit.Place place();

    /// Counts a commit's decisions, then its refusals, then its changes.
    int index();

    String code();

    boolean matches(Filter filter);

    int bytes();

    /// `reported` is true of a refusal, which was written after the agent had its answer.
    record Call(Commit.Place place, int index, Decision decision, boolean reported) implements Entry {
        @Override
        public String code() {
            return decision.getReferenceCode();
        }

        @Override
        public boolean matches(Filter filter) {
            return decision.getTimeMicros() >= filter.getSinceMicros() && Keys.matches(decision, filter);
        }

        @Override
        public int bytes() {
            return decision.getSerializedSize();
        }
    }

    /// An administrator's.
    record Act(Commit.Place place, int index, Change change) implements Entry {
        @Override
        public String code() {
            return change.getReferenceCode();
        }

        @Override
        public boolean matches(Filter filter) {
            return change.getTimeMicros() >= filter.getSinceMicros() && Keys.matches(change, filter);
        }

        @Override
        public int bytes() {
            return change.getSerializedSize();
        }
    }

    static List<Entry> allOf(Commit commit) {
        Entries entries = commit.entries();
        List<Entry> all = new ArrayList<>();
        entries.getDecisionsList().forEach(each -> all.add(new Call(commit.place(), all.size(), each, false)));
        entries.getRefusalsList().forEach(each -> all.add(new Call(commit.place(), all.size(), each, true)));
        entries.getChangesList().forEach(each -> all.add(new Act(commit.place(), all.size(), each)));
        return all;
    }
}
