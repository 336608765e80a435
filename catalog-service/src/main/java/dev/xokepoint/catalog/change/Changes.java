package dev.xokepoint.catalog.change;

import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.publish.Publisher;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;

/// The one way by which an administrator's change is made: edit, validate, plan, publish.
public final class Changes {
    private final Publisher publisher;
    private final Live live;
    private final InstantSource clock;

    public Changes(Publisher publisher, Live live, InstantSource clock) {
        this.publisher = publisher;
        this.live = live;
        this.clock = clock;
    }

    public Result make(Author author, BiConsumer<Draft, History> editor) {
        Optional<Plans.Attempt> attempt = Plans.current();
        if (attempt.filter(Plans.Attempt::onlyPlans).isPresent()) {
            // It stops there, and so never waits for the lock.
            return live.readWithHistory((items, history) -> draft(new Draft(items), history, editor));
        }
        var published = publisher.publish(author, (draft, history) -> draft(draft, history, editor));
        attempt.ifPresent(agreed -> agreed.made(published.change()));
        Result planned = published.value();
        return new Result(published.change(), planned.steps(), planned.warnings());
    }

    /// Refuses or stops wherever `make` would, and changes nothing. It goes before what cannot be taken back.
    public void rehearse(BiConsumer<Draft, History> editor) {
        live.readWithHistory((items, history) -> draft(new Draft(items), history, editor));
    }

    private Result draft(Draft draft, History history, BiConsumer<Draft, History> editor) {
        editor.accept(draft, history);
        List<Item> written =
                draft.edits().stream().map(Edit::after).filter(Objects::nonNull).toList();
        var rules = new Rules(draft);
        List<Mistake> mistakes = written.stream()
                .flatMap(item -> rules.flawsOf(item).stream())
                .map(flaw -> new Mistake(null, null, flaw.message()))
                .distinct()
                .toList();
        if (!mistakes.isEmpty()) {
            throw RefusedException.invalid("The change", mistakes);
        }
        List<String> warnings = Warnings.about(written, draft, clock.instant());
        Plans.current().ifPresent(attempt -> attempt.stopUnlessAgreed(Log.steps(draft.edits()), warnings));
        return new Result(null, Step.of(draft.edits()), warnings);
    }
}
