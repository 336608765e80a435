package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.explain.Problems;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.rehearse.Report;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// From report-only to enforce. Each part reads records, so each is loaded by itself.
@Pages
@Needs(AdminRole.RESPONDER)
public final class EnforcePages {
    private static final int MAX_SHOWN = 50;

    public record Frame(Head head, String days) {}

    /// `causes` counts those that are not shown too.
    public record Summary(List<Problems.Problem> shown, long causes, long calls, String records) {}

    private final Operations operations;
    private final InstantSource clock;

    EnforcePages(Operations operations, InstantSource clock) {
        this.operations = operations;
        this.clock = clock;
    }

    @Get("/agents/{name}/enforce")
    HttpResponse<String> show(@RequestAttribute Visit visit, String name) {
        return visit.page(
                "agents/enforce",
                new Frame(operations.live().read(items -> Head.of(items, name)), days(visit.query())));
    }

    @Get("/agents/{name}/enforce/summary")
    HttpResponse<String> summary(@RequestAttribute Visit visit, String name) {
        Map<String, String> filters = new HashMap<>(period(visit.query()));
        filters.putAll(Map.of("agent", name, "verdict", "would_deny", "limit", "1000"));
        Problems problems = operations.records().problems(filters);
        List<Problems.Problem> found = problems.problems();
        return visit.page(
                "agents/wouldDeny",
                new Summary(
                        found.stream().limit(MAX_SHOWN).toList(),
                        problems.problemsInAll(),
                        found.stream().mapToLong(Problems.Problem::calls).sum(),
                        Links.records("agent", name, "verdict", "WOULD_DENY")));
    }

    @Get("/agents/{name}/enforce/suggestion")
    HttpResponse<String> suggest(@RequestAttribute Visit visit, String name) {
        var additions = operations.suggester().additions(name, period(visit.query()));
        return visit.page("agents/suggestion", Suggested.of(name, days(visit.query()), additions));
    }

    @Post("/agents/{name}/enforce/suggestion")
    @Needs(AdminRole.ADMIN)
    HttpResponse<String> add(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        List<Item.Grant> grants = Suggested.ticked(name, form);
        return visit.change(
                form,
                "Add grants",
                () -> operations.agents().grant(visit.who(), grants),
                Links.of(Links.agent(name) + "/enforce", "days", days(form)));
    }

    @Post("/agents/{name}/enforce/replay")
    HttpResponse<String> replay(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        List<Item.Grant> added = Suggested.ticked(name, form);
        Report report = operations.replayer().enforcing(name, added, period(form));
        return visit.page(
                form.has("suggested") ? "agents/replayed" : "agents/decide", Replayed.of(name, report, MAX_SHOWN));
    }

    private static String days(Form form) {
        return form.text("days").matches("all|[1-9][0-9]{0,2}") ? form.text("days") : "7";
    }

    private Map<String, String> period(Form form) {
        String days = days(form);
        return days.equals("all")
                ? Map.of()
                : Map.of(
                        "since",
                        clock.instant()
                                .minus(Duration.ofDays(Long.parseLong(days)))
                                .toString());
    }
}
