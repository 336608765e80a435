package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.explain.Activity;
import dev.xokepoint.catalog.explain.Range;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.console.investigate.Answer;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The overview, and the parts that it loads by itself.
@Pages
final class OverviewPages {
    private final Operations operations;
    private final InstantSource clock;

    OverviewPages(Operations operations, InstantSource clock) {
        this.operations = operations;
        this.clock = clock;
    }

    @Get("/")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> show(@RequestAttribute Visit visit) {
        Form query = visit.query();
        Range range = Range.of(query.text("range"));
        Inbox inbox = Inbox.of(query);
        return visit.page(
                "overview/page",
                operations
                        .live()
                        .read(items -> new Overview(
                                inbox.held(items),
                                inbox.waiting(items),
                                FirstStep.of(items),
                                range,
                                query.text("all"))));
    }

    @Get("/overview/blocks")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> blocks(@RequestAttribute Visit visit) {
        var filters = Map.of(
                "verdict",
                "block",
                "since",
                clock.instant().minus(Duration.ofDays(1)).toString(),
                "limit",
                "1000");
        return lines(
                visit,
                "Blocks",
                () -> Inbox.of(visit.query()).blocks(operations.records().problems(filters)));
    }

    @Get("/overview/trials")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> trials(@RequestAttribute Visit visit) {
        return lines(visit, "Report-only agents", () -> {
            Activity day = operations.records().activity(Range.DAY, clock.instant());
            return operations.live().read(items -> Inbox.of(visit.query()).trials(day, items));
        });
    }

    /// An inbox that could not be read must not look like an empty one.
    private static HttpResponse<String> lines(Visit visit, String what, Supplier<List<Line>> reader) {
        return visit.page(
                "overview/lines",
                Objects.requireNonNullElseGet(
                        Answer.of(reader).value(),
                        () -> List.of(Line.link(
                                "bad",
                                "Unknown",
                                what + " cannot be shown: the audit service is not answering.",
                                "See its health",
                                "#health"))));
    }

    @Get("/overview/activity")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> activity(@RequestAttribute Visit visit) {
        Range range = Range.of(visit.query().text("range"));
        return visit.page(
                "overview/activity", new Charts(range, operations.records().activity(range, clock.instant())));
    }

    @Post("/restore/confirm")
    HttpResponse<String> confirmRestore(@RequestAttribute Visit visit, @Body @Nullable String body) {
        return visit.change(
                Form.of(body), "Confirm the restore", () -> operations.holds().confirm(visit.who()), "/");
    }
}
