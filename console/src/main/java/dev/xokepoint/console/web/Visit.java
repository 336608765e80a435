package dev.xokepoint.console.web;

import dev.xokepoint.catalog.access.Administrators.Holder;
import dev.xokepoint.catalog.change.Plans;
import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.MutableHttpResponse;
import java.util.Map;

/// One request of a signed-in administrator. A route gets it as `@RequestAttribute Visit visit`.
public record Visit(Holder holder, String csrf, HttpRequest<?> request) {
    /// A plan that waits for its confirmation. It is `stale` if another was confirmed.
    public record Question(String title, Plans.Plan plan, boolean stale) {}

    public String who() {
        return holder.who();
    }

    /// Pages use these to leave out what would be refused.
    public boolean isAdmin() {
        return holder.role().includes(AdminRole.ADMIN);
    }

    public boolean isResponder() {
        return holder.role().includes(AdminRole.RESPONDER);
    }

    public Form query() {
        return Form.of(request.getUri().getRawQuery());
    }

    /// The template takes `visit` and `page`.
    public MutableHttpResponse<String> page(String template, Object page) {
        return Html.render(template, Map.of("visit", this, "page", page));
    }

    /// Answers a form of `parts/change`: first with the operation's plan, and once that is confirmed, by doing it and
    /// going to `next`. While the form is being typed in, it only says whether the operation would be refused.
    ///
    /// @param title what the confirming button says, such as "Add agent"
    public MutableHttpResponse<String> change(Form form, String title, Runnable operation, String next) {
        boolean typing = form.has("typing");
        String agreed = typing ? "" : form.text("plan");
        return switch (Plans.attempt(agreed, operation)) {
            case Plans.Plan plan ->
                typing ? page("parts/valid", plan) : page("parts/plan", new Question(title, plan, !agreed.isEmpty()));
            case Plans.Made(Long change) ->
                Html.redirect(request, Links.of(next, "made", change == null ? "" : change.toString()));
        };
    }
}
