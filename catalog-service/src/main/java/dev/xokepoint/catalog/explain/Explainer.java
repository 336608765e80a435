package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.config.Export;
import dev.xokepoint.catalog.history.Grounds;
import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.publish.Past;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.records.PastedCode;
import dev.xokepoint.records.ReferenceCode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// From a reference code to its record, the policy as it stood then, and the fix.
public record Explainer(Records records, Live live) {
    /// `fix` is the `commands` as one line, or else the `advice`.
    public record Explained(
            @JsonUnwrapped Explanation record,
            @Nullable Policy policy,
            @Nullable String fix,
            List<String> commands,
            List<String> advice,
            @JsonIgnore List<Remedy> remedies)
            implements Shown {}

    /// The policy as it stood.
    ///
    /// @param change the last one before the call, with its `time` and `who`
    /// @param configuration the part of that policy which bore on the call
    /// @param changedSince what has happened to that part
    public record Policy(
            long change,
            Instant time,
            String who,
            String configuration,
            @Nullable String approvedDigest,
            List<Step> changedSince) {}

    public Shown explain(String pasted) {
        List<ReferenceCode> codes = PastedCode.findAll(pasted);
        if (codes.size() != 1) {
            throw INVALID.because("Give one reference code, such as XK-7H2M-9QRT-C4WD.");
        }
        Record record = records.find(codes.getFirst());
        if (record.hasChange()) {
            return ChangeRecord.of(record.getChange());
        }
        Decision call = record.getDecision();
        return live.readWithHistory((now, history) -> {
            Past past = history.atSerial(call.getSerial()).orElse(null);
            if (past == null) {
                return explained(record, null, null);
            }
            var then = new Grounds(past, call);
            return explained(
                    record,
                    policy(Log.entry(history, past.change()), then, new Grounds(now, call), call),
                    then.grant());
        });
    }

    private static Explained explained(Record record, @Nullable Policy policy, Item.@Nullable Grant grant) {
        Fix fix = Fix.of(record.getDecision(), grant);
        return new Explained(Explanation.of(record), policy, fix.line(), fix.commands(), fix.advice(), fix.remedies());
    }

    private static Policy policy(History.Entry change, Grounds then, Grounds now, Decision call) {
        ItemMap items = then.items();
        var since = new Draft(items);
        items.all().forEach(item -> since.remove(item.key()));
        now.items().all().forEach(since::put);
        Item.Review review = items.review(call.getServer(), call.getTool());
        return new Policy(
                change.change(),
                change.time(),
                change.who(),
                new Export(items).excerpt(),
                review != null && review.state() == Item.Review.State.APPROVED ? review.digest() : null,
                Log.steps(since.edits()));
    }
}
