package dev.xokepoint.e2e.bench;

import com.google.common.reflect.ClassPath;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.e2e.harness.ConsoleSession;
import dev.xokepoint.e2e.harness.Instance;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.uri.UriMatchTemplate;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Times the console's pages.
final class Screens {
    private static final Map<String, String> UNTIMED = Map.of(
            "/sign-in/company", "It only redirects",
            "/sign-in/callback", "It only redirects",
            "/sign-in/link", "It only redirects");

    private static final int REPEATS = 7;

    private final Sheet sheet;
    private final ConsoleSession console;
    private final String csrfToken;
    private final Set<String> paths = new HashSet<>();

    Screens(Instance instance, Sheet sheet) {
        this.sheet = sheet;
        console = ConsoleSession.by(instance.cli("console").ok());
        csrfToken = console.csrfToken();
    }

    /// The page must hold `wanted`.
    void time(String path, String wanted) {
        time(path, REPEATS, page -> page.contains(wanted));
    }

    void time(String path, int repeats, Predicate<String> isRight) {
        paths.add(URI.create(path).getPath());
        String name = "Console: `" + path.replaceAll("XK[-\\w]+", "CODE") + "`";
        sheet.time(name, repeats, _ -> {
            String page = console.page(path);
            if (!isRight.test(page)) {
                throw new IllegalStateException("The page is wrong: " + page);
            }
        });
    }

    /// For a form that changes nothing until it is confirmed.
    void timeForm(String name, int repeats, String path, String form, String wanted) {
        sheet.time(
                "Console: " + name,
                repeats,
                _ -> Sheet.expect(
                        wanted,
                        console.post(path, form, console.origin(), csrfToken).body()));
    }

    void requireEveryPage() throws IOException {
        List<String> routes =
                ClassPath.from(Pages.class.getClassLoader())
                        .getTopLevelClassesRecursive("dev.xokepoint.console")
                        .stream()
                        .map(ClassPath.ClassInfo::load)
                        .filter(type -> type.isAnnotationPresent(Pages.class))
                        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                        .flatMap(method -> Stream.ofNullable(method.getAnnotation(Get.class)))
                        .map(Get::value)
                        .toList();
        if (!routes.containsAll(UNTIMED.keySet())) {
            sheet.fail("A page that is listed as not timed was not found");
        }
        for (String route : routes) {
            var template = UriMatchTemplate.of(route);
            if (!UNTIMED.containsKey(route)
                    && paths.stream().noneMatch(path -> template.match(path).isPresent())) {
                sheet.fail("The page " + route + " is not timed, and no reason is listed");
            }
        }
    }
}
