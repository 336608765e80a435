package dev.xokepoint.catalog.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.ClassPath;
import dev.xokepoint.json.Json;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.HttpMethodMapping;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    @Test
    void itsRoutesAreExactlyTheControllers() throws Exception {
        List<String> served = new ArrayList<>();
        for (var found :
                ClassPath.from(getClass().getClassLoader()).getTopLevelClassesRecursive("dev.xokepoint.catalog")) {
            Controller controller = found.load().getAnnotation(Controller.class);
            if (controller != null) {
                for (Method method : found.load().getDeclaredMethods()) {
                    served.addAll(routes(controller, method));
                }
            }
        }

        assertThat(document().get("paths").properties().stream()
                        .flatMap(path ->
                                path.getValue().propertyNames().stream().map(verb -> verb + " " + path.getKey())))
                .containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void everyReferenceLeadsSomewhere() throws IOException {
        JsonNode document = document();

        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
        assertThat(document.findValuesAsString("operationId")).doesNotHaveDuplicates();
    }

    private static List<String> routes(Controller controller, Method method) throws ReflectiveOperationException {
        List<String> routes = new ArrayList<>();
        for (Annotation annotation : method.getAnnotations()) {
            var verb = annotation.annotationType();
            if (verb.isAnnotationPresent(HttpMethodMapping.class)) {
                String path = controller.value() + verb.getMethod("value").invoke(annotation);
                routes.add(verb.getSimpleName().toLowerCase(Locale.ROOT) + " " + path.replaceAll("^/(?=/)|/$", ""));
            }
        }
        return routes;
    }

    private static JsonNode document() throws IOException {
        return Json.TRUSTED.mapper().readTree(new OpenApiController().document().body());
    }
}
