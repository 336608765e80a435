package dev.xokepoint.e2e.console;

import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.xokepoint.console.web.Open;
import dev.xokepoint.console.web.Pages;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import java.util.List;
import java.util.stream.Stream;

/// One of the console's routes, found in its classes so that no new one can be left out.
record Route(String method, String template, boolean open) {
    static List<Route> all() {
        return new ClassFileImporter()
                .importPackages("dev.xokepoint.console").stream()
                        .filter(type -> type.isAnnotatedWith(Pages.class))
                        .flatMap(type -> type.getMethods().stream())
                        .flatMap(Route::of)
                        .toList();
    }

    private static Stream<Route> of(JavaMethod method) {
        boolean open = method.isAnnotatedWith(Open.class);
        return Stream.concat(
                method.tryGetAnnotationOfType(Get.class).stream().map(get -> new Route("GET", get.value(), open)),
                method.tryGetAnnotationOfType(Post.class).stream().map(post -> new Route("POST", post.value(), open)));
    }

    /// With a value for each variable.
    String path() {
        return template.replaceAll("\\{[^}]*}", "1");
    }

    @Override
    public String toString() {
        return method + " " + template.replaceAll("\\{[^}]*}", "*");
    }
}
