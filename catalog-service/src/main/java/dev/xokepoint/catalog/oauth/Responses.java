package dev.xokepoint.catalog.oauth;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Locale;
import java.util.Map;

/// The issuer's answers, with the headers that keep each kind safe.
final class Responses {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Page.class.getClassLoader(), "dev.xokepoint.catalog.oauth.pages");

    private Responses() {}

    /// Any page may call the API, since it reads no cookie.
    static ServeResponse.Builder json(int status, Object body) {
        return jsonText(status, Json.TRUSTED.mapper().writeValueAsString(body));
    }

    static ServeResponse.Builder jsonText(int status, String body) {
        return empty(status)
                .putHeaders("Access-Control-Allow-Origin", "*")
                .putHeaders("Content-Type", "application/json")
                .setBody(body);
    }

    static ServeResponse.Builder preflight() {
        return empty(204)
                .putHeaders("Access-Control-Allow-Origin", "*")
                .putHeaders("Access-Control-Allow-Methods", "GET, POST")
                .putHeaders("Access-Control-Allow-Headers", "*, Authorization")
                .putHeaders("Access-Control-Max-Age", "3600");
    }

    static ServeResponse.Builder redirect(String url) {
        return empty(303).putHeaders("Location", url);
    }

    static ServeResponse.Builder page(int status, Page page) {
        String nonce = Credentials.generate();
        var html = new StringOutput();
        TEMPLATES.render(
                page.getClass().getSimpleName().toLowerCase(Locale.ROOT) + ".jte",
                Map.of("page", page, "nonce", nonce),
                html);
        // Chromium holds every redirect after a POST to form-action, and a client's callback may redirect anywhere.
        String forms = page instanceof Page.Confirmation ? "" : "; form-action 'self'";
        return empty(status)
                .putHeaders("Content-Type", "text/html; charset=utf-8")
                .putHeaders(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'nonce-" + nonce + "'; base-uri 'none'; frame-ancestors 'none'"
                                + forms)
                .putHeaders("X-Frame-Options", "DENY")
                .setBody(html.toString());
    }

    private static ServeResponse.Builder empty(int status) {
        return ServeResponse.newBuilder()
                .setStatus(status)
                .putHeaders("Cache-Control", "no-store")
                .putHeaders("Referrer-Policy", "no-referrer")
                .putHeaders("X-Content-Type-Options", "nosniff");
    }
}
