package dev.xokepoint.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// Keeps cookies, sends forms, and follows redirects, but only to the `sites` that a test has set up.
public final class Browser {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"");
    private static final Pattern ACTION = Pattern.compile("action=\"([^\"]*)\"");
    private static final int MAX_REDIRECTS = 8;

    public record Page(int status, HttpHeaders headers, String body) {
        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        /// The parameters of the URL that it redirects to.
        public Map<String, String> answer() {
            return decode(URI.create(header("Location")).getRawQuery());
        }

        public JsonNode json() {
            return Json.TRUSTED.mapper().readTree(body);
        }

        public String text(String field) {
            return json().path(field).asString("");
        }
    }

    private final List<String> sites;
    private final Map<String, String> cookies = new ConcurrentHashMap<>();

    public Browser(String... sites) {
        this.sites = List.of(sites);
    }

    public Page open(String url) {
        return follow(send("GET", url, ""));
    }

    /// Sends the page's last form, with `fields` over its hidden ones.
    public Page submit(Page page, Map<String, String> fields) {
        Map<String, String> all = new HashMap<>();
        HIDDEN.matcher(page.body()).results().forEach(field -> all.put(field.group(1), field.group(2)));
        all.putAll(fields);
        Matcher action = ACTION.matcher(page.body());
        assertThat(action.find()).as("a form in %s", page).isTrue();
        return follow(send("POST", action.group(1), encode(all)));
    }

    public Page allow(Page page) {
        return submit(page, Map.of("decision", "allow"));
    }

    private Page follow(Page first) {
        Page page = first;
        for (int i = 0; i < MAX_REDIRECTS && sites.stream().anyMatch(page.header("Location")::startsWith); i++) {
            page = send("GET", page.header("Location"), "");
        }
        return page;
    }

    /// One request, whose redirect is not followed.
    public Page send(String method, String url, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofSeconds(30))
                .header("Content-Type", body.startsWith("{") ? "application/json" : "application/x-www-form-urlencoded")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        if (!cookies.isEmpty()) {
            request.header("Cookie", String.join("; ", cookies.values()));
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        for (String set : response.headers().allValues("Set-Cookie")) {
            cookies.compute(
                    set.substring(0, set.indexOf('=')),
                    (_, _) -> set.contains("Max-Age=0") ? null : set.substring(0, set.indexOf(';')));
        }
        return new Page(response.statusCode(), response.headers(), response.body());
    }

    static String encode(Map<String, String> parameters) {
        return URLUtils.serializeParameters(Maps.transformValues(parameters, List::of));
    }

    static Map<String, String> decode(String query) {
        return Maps.transformValues(URLUtils.parseParameters(query), List::getFirst);
    }
}
