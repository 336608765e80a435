package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Suspensions;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import dev.xokepoint.json.Json;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Behind every suspend and resume button. The fields are `kind`, `name` and `next`.
@Pages
final class SuspensionPages {
    private interface Operation {
        void run(String who, Item.Suspension.Target target, String name);
    }

    private final Suspensions suspensions;

    SuspensionPages(Operations operations) {
        suspensions = operations.suspensions();
    }

    @Post("/suspensions")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> suspend(@RequestAttribute Visit visit, @Body @Nullable String body) {
        return change(visit, Form.of(body), "Suspend", suspensions::suspend);
    }

    @Post("/suspensions/resume")
    HttpResponse<String> resume(@RequestAttribute Visit visit, @Body @Nullable String body) {
        return change(visit, Form.of(body), "Resume", suspensions::resume);
    }

    private static HttpResponse<String> change(Visit visit, Form form, String verb, Operation operation) {
        Item.Suspension asked = Request.suspension(
                Json.TRUSTED.mapper().writeValueAsBytes(Map.of("kind", form.text("kind"), "name", form.exact("name"))));
        return visit.change(
                form,
                verb + " " + form.text("kind"),
                () -> operation.run(visit.who(), asked.target(), asked.name()),
                Links.inside(form.text("next")));
    }
}
