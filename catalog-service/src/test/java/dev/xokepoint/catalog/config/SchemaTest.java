package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.ConfigurationTest.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Holds the JSON Schema against the reader, at each map of a file that has every key.
class SchemaTest {
    private static final JsonNode TREE = Json.TRUSTED.mapper().readTree(resource("configuration.schema.json"));
    private static final JsonNode FULL = new Export(read(resource("full.yaml"))).tree();

    static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(TREE);

    record Place(String pointer, JsonNode properties) {
        JsonNode edited(Consumer<ObjectNode> edit) {
            JsonNode file = FULL.deepCopy();
            edit.accept((ObjectNode) file.at(pointer));
            return file;
        }

        @Override
        public String toString() {
            return "file" + pointer;
        }
    }

    @Test
    void theSampleFitsAndReachesEveryMapOfTheSchema() {
        assertThat(SCHEMA.validate(FULL)).isEmpty();
        assertThat(places().stream().map(Place::properties)).containsAll(TREE.findValues("properties"));
    }

    @ParameterizedTest
    @MethodSource("places")
    void bothKnowTheSameKeys(Place place) {
        JsonNode file = place.edited(map -> map.put("zzzzzzzzzzzz", 1));

        assertThat(SCHEMA.validate(file)).isNotEmpty();
        assertThat(mistakes(file.toString()))
                .containsExactly("Unknown key \"zzzzzzzzzzzz\". The keys here are "
                        + String.join(", ", place.properties().propertyNames()) + ".");
        assertThat(place.properties()).allMatch(property -> property.has("description"));
    }

    @ParameterizedTest
    @MethodSource("places")
    void bothRequireTheSameKeysAndHaveTheSameDefaults(Place place) {
        for (String key : FULL.at(place.pointer()).propertyNames()) {
            JsonNode without = place.edited(map -> map.remove(key));
            boolean required = mistakes(without.toString()).stream()
                    .anyMatch(mistake -> mistake.contains(" is missing") || mistake.contains(" needs "));
            assertThat(!SCHEMA.validate(without).isEmpty()).as(key).isEqualTo(required);

            JsonNode fallback = place.properties().path(key).get("default");
            if (fallback != null) {
                JsonNode spelledOut = place.edited(map -> map.set(key, fallback));
                assertThat(read(spelledOut.toString()).all())
                        .isEqualTo(read(without.toString()).all());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("places")
    void theSchemaRefusesWrongShapesAndNothingThatTheReaderTakes(Place place) {
        for (String key : FULL.at(place.pointer()).propertyNames()) {
            for (String value : List.of("null", "[]", "{}", "[[]]", "\"a b\"", "0", "7", "true", "99999999")) {
                JsonNode file =
                        place.edited(map -> map.set(key, Json.TRUSTED.mapper().readTree(value)));
                List<String> mistakes = mistakes(file.toString());
                if (SCHEMA.validate(file).isEmpty()) {
                    assertThat(mistakes).as("%s: %s", key, value).noneMatch(mistake -> mistake.contains(" must be "));
                } else {
                    assertThat(mistakes).as("%s: %s", key, value).isNotEmpty();
                }
            }
        }
    }

    @Test
    void theManualsExampleIsValid() throws IOException {
        var example = Pattern.compile("(?s)```yaml\n(apiVersion.*?)```")
                .matcher(Files.readString(Path.of("../docs/configuration.md")));

        assertThat(example.find()).isTrue();
        assertThat(mistakes(example.group(1))).isEmpty();
    }

    static List<Place> places() {
        List<Place> places = new ArrayList<>();
        walk("", TREE, places);
        return places;
    }

    private static void walk(String pointer, JsonNode schema, List<Place> places) {
        JsonNode value = FULL.at(pointer);
        if (schema.has("$ref")) {
            walk(pointer, TREE.at(schema.get("$ref").asString().substring(1)), places);
        }
        schema.path("anyOf").forEach(choice -> walk(pointer, choice, places));
        if (value.isObject() && schema.has("properties")) {
            places.add(new Place(pointer, schema.get("properties")));
        }
        for (String key : value.propertyNames()) {
            JsonNode inner =
                    schema.has("properties") ? schema.get("properties").path(key) : schema.path("additionalProperties");
            walk(pointer + "/" + key, inner, places);
        }
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            walk(pointer + "/" + i, schema.path("items"), places);
        }
    }

    static List<String> mistakes(String text) {
        try {
            read(text);
            return List.of();
        } catch (RefusedException e) {
            return e.mistakes().stream().map(Mistake::message).toList();
        }
    }

    private static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(SchemaTest.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
