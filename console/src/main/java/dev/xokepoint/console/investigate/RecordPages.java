package dev.xokepoint.console.investigate;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.explain.ChangeRecord;
import dev.xokepoint.catalog.explain.Explainer;
import dev.xokepoint.catalog.explain.Remedy;
import dev.xokepoint.catalog.explain.Shown;
import dev.xokepoint.catalog.explain.TraceUrl;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import dev.xokepoint.records.PastedCode;
import dev.xokepoint.records.ReferenceCode;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One record, and its fix.
@Pages
final class RecordPages {
    private final Operations operations;
    private final TraceUrl traces;
    private final InstantSource clock;

    RecordPages(Operations operations, TraceUrl traces, InstantSource clock) {
        this.operations = operations;
        this.traces = traces;
        this.clock = clock;
    }

    /// The rest of what was pasted may hold a token, so it reaches no page and no URL.
    @Post("/records/find")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> find(@RequestAttribute Visit visit, @Body @Nullable String body) {
        List<String> codes = codesIn(Form.of(body));
        return Html.redirect(
                visit.request(),
                codes.size() == 1
                        ? Links.record(codes.getFirst())
                        : Links.of("/records/find", "code", String.join(" ", codes)));
    }

    @Get("/records/find")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> choose(@RequestAttribute Visit visit) {
        return visit.page("investigate/codes", codesIn(visit.query()));
    }

    private static List<String> codesIn(Form form) {
        return PastedCode.findAll(form.text("code")).stream()
                .map(ReferenceCode::toString)
                .toList();
    }

    @Get("/records/{code}")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> show(@RequestAttribute Visit visit, String code) {
        Shown shown = operations.explainer().explain(code);
        if (shown instanceof Explainer.Explained call) {
            return visit.page(
                    "investigate/call",
                    operations.live().read(items -> CallView.of(call, items, clock.instant(), traces)));
        }
        var change = (ChangeRecord) shown;
        return visit.page(
                "investigate/change",
                new ChangeView(change, operations.live().read(items -> Party.subject(change.who(), items))));
    }

    /// The form only says which remedy. What that does comes from the record.
    @Post("/records/{code}/fix")
    HttpResponse<String> fix(@RequestAttribute Visit visit, String code, @Body @Nullable String body) {
        Form form = Form.of(body);
        if (operations.explainer().explain(code) instanceof Explainer.Explained call) {
            for (Remedy remedy : call.remedies()) {
                if (remedy instanceof Remedy.Change change && Mend.title(change).equals(form.text("remedy"))) {
                    var hands = new Remedy.Hands(
                            visit.who(),
                            clock.instant(),
                            operations.live(),
                            operations.agents(),
                            operations.suspensions());
                    return visit.change(
                            form,
                            Mend.title(change),
                            () -> change.make(hands),
                            Links.record(call.record().referenceCode()));
                }
            }
        }
        throw NOT_FOUND.because("This record has no such fix.");
    }
}
