package dev.xokepoint.console.web;

import com.google.common.net.UrlEscapers;
import io.micronaut.http.HttpRequest;

/// The URLs by which the console's areas point at each other.
public final class Links {
    public static final String SIGN_IN = "/sign-in";

    private Links() {}

    /// Adds names and values to a URL's query, but for empty values. Anything that a caller chose belongs there.
    public static String of(String url, String... pairs) {
        int hash = url.contains("#") ? url.indexOf('#') : url.length();
        var link = new StringBuilder(url.substring(0, hash));
        for (int i = 0; i < pairs.length; i += 2) {
            if (!pairs[i + 1].isEmpty()) {
                link.append(link.indexOf("?") < 0 ? '?' : '&')
                        .append(pairs[i] + "="
                                + UrlEscapers.urlFormParameterEscaper().escape(pairs[i + 1]));
            }
        }
        return link + url.substring(hash);
    }

    public static String server(String name) {
        return "/servers/" + segment(name);
    }

    public static String agent(String name) {
        return "/agents/" + segment(name);
    }

    public static String record(String referenceCode) {
        return "/records/" + segment(referenceCode);
    }

    public static String change(long number) {
        return "/history/" + number;
    }

    /// With the filters of `audit search`.
    public static String records(String... filters) {
        return of("/records", filters);
    }

    public static String own(HttpRequest<?> request) {
        String query = request.getUri().getRawQuery();
        return request.getUri().getRawPath() + (query == null ? "" : "?" + query);
    }

    /// `url` if it is a path of the console, and so safe to redirect to. Otherwise the overview.
    public static String inside(String url) {
        return url.matches("/(?!/)[\\w\\-.~%/?&=+*:@,#]*") ? url : "/";
    }

    private static String segment(String name) {
        return UrlEscapers.urlPathSegmentEscaper().escape(name);
    }
}
