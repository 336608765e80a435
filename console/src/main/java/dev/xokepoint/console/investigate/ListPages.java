package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// The two lists: records, and problems.
@Pages
@Needs(AdminRole.RESPONDER)
final class ListPages {
    private final Records records;
    private final InstantSource clock;

    ListPages(Operations operations, InstantSource clock) {
        records = operations.records();
        this.clock = clock;
    }

    /// The live list asks for its own URL again, and gets only the rows.
    @Get("/records")
    HttpResponse<String> records(@RequestAttribute Visit visit) {
        String template = Html.isPart(visit.request()) ? "investigate/rows" : "investigate/records";
        return list(visit, template, Filters.of("/records", visit.query()), records::search);
    }

    @Get("/problems")
    HttpResponse<String> problems(@RequestAttribute Visit visit) {
        Filters filters = Filters.of("/problems", visit.query());
        return list(
                visit,
                "investigate/problems",
                filters.get("since").isEmpty() ? filters.with("since", "24h") : filters,
                records::problems);
    }

    private <T> HttpResponse<String> list(
            Visit visit, String template, Filters filters, Function<Map<String, String>, T> operation) {
        // A form sends its empty fields too, which would clutter a link that is passed on.
        if (visit.query().fields().containsValue(List.of(""))) {
            return Html.redirect(visit.request(), filters.url());
        }
        Answer<T> answer = Answer.of(() -> operation.apply(filters.at(clock.instant())));
        return visit.page(template, new Listed<>(filters, answer)).status(answer.status());
    }
}
