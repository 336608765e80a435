package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.Checkup;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.RequestAttribute;

/// The overview's health panel.
@Pages
final class HealthPages {
    private final Checkup checkup;

    HealthPages(Checkup checkup) {
        this.checkup = checkup;
    }

    @Get("/overview/health")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> health(@RequestAttribute Visit visit) {
        return visit.page("overview/health", checkup.parts());
    }
}
