package dev.xokepoint.console.secrets;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Secrets;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import org.jspecify.annotations.Nullable;

/// Setting and removing secrets. No answer holds a value.
@Pages
final class SecretPages {
    private final Secrets secrets;
    private final Live live;

    SecretPages(Operations operations) {
        secrets = operations.secrets();
        live = operations.live();
    }

    @Get("/secrets")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit) {
        return visit.page("secrets/list", live.read(items -> SecretList.of(items, visit.query())));
    }

    @Post("/secrets")
    HttpResponse<String> set(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        return visit.change(
                form, "Set secret", () -> secrets.set(visit.who(), form.text("name"), form.text("value")), "/secrets");
    }

    @Post("/secrets/remove")
    HttpResponse<String> remove(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        return visit.change(form, "Remove secret", () -> secrets.remove(visit.who(), form.text("name")), "/secrets");
    }
}
