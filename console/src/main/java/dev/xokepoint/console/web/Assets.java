package dev.xokepoint.console.web;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import com.google.common.io.Resources;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Get;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.webjars.WebJarVersionLocator;

/// Styles and scripts, all from the console's own jars. A URL names its content, so a browser asks once.
@Pages
public final class Assets {
    private static final Map<String, String> TYPES =
            Map.of("css", "text/css; charset=utf-8", "js", "text/javascript; charset=utf-8", "svg", "image/svg+xml");
    private static final WebJarVersionLocator WEBJARS = new WebJarVersionLocator();
    private static final Map<String, String> LIBRARIES = Map.of(
            "htmx.js", "/" + WEBJARS.fullPath("htmx.org", "dist/htmx.min.js"),
            "uplot.js", "/" + WEBJARS.fullPath("uplot", "dist/uPlot.iife.min.js"),
            "uplot.css", "/" + WEBJARS.fullPath("uplot", "dist/uPlot.min.css"));
    private static final Map<String, Asset> READ = new ConcurrentHashMap<>();

    private static final class Asset {
        private final byte[] content;
        private final String version;

        Asset(byte[] content) {
            this.content = content;
            version = Hashing.sha256().hashBytes(content).toString().substring(0, 12);
        }
    }

    public static String url(String name) {
        return "/assets/" + name + "?" + asset(name).version;
    }

    @Open
    @Get("/assets/{name:.+}")
    HttpResponse<byte[]> get(String name) {
        return HttpResponse.ok(asset(name).content)
                .contentType(TYPES.get(Files.getFileExtension(name)))
                .header(HttpHeaders.CACHE_CONTROL, "max-age=31536000, immutable");
    }

    private static Asset asset(String name) {
        Asset asset = name.matches("[a-z-]+\\.(css|js|svg)") ? READ.computeIfAbsent(name, Assets::read) : null;
        if (asset == null) {
            throw NOT_FOUND.because("The console has no such file.");
        }
        return asset;
    }

    private static @Nullable Asset read(String name) {
        URL file = Assets.class.getResource(LIBRARIES.getOrDefault(name, "/dev/xokepoint/console/assets/" + name));
        try {
            return file == null ? null : new Asset(Resources.toByteArray(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
