package dev.xokepoint.console.web;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MutableHttpResponse;
import java.util.HashMap;
import java.util.Map;

/// Answers from the templates in `src/main/jte`, which escape all that they are given.
public final class Html {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Html.class.getClassLoader(), "dev.xokepoint.console.templates");

    private Html() {}

    public static MutableHttpResponse<String> render(String template, Map<String, ?> parameters) {
        var html = new StringOutput();
        TEMPLATES.render(template + ".jte", new HashMap<String, Object>(parameters), html);
        return HttpResponse.ok(html.toString()).contentType("text/html; charset=utf-8");
    }

    /// Whether a page asked, to put the answer into itself.
    public static boolean isPart(HttpRequest<?> request) {
        return request.getHeaders().contains("HX-Request");
    }

    /// Sends the whole window there.
    public static MutableHttpResponse<String> redirect(HttpRequest<?> request, String url) {
        return isPart(request)
                ? HttpResponse.ok("").contentType("text/html").header("HX-Redirect", url)
                : HttpResponse.<String>status(HttpStatus.SEE_OTHER).header(HttpHeaders.LOCATION, url);
    }
}
