package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.cli.terminal.Table;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Invisible;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// A command that calls the admin API.
abstract class ClientCommand extends Subcommand {
    /// A plan and its result repeat each other's warnings.
    private final Set<String> warned = new HashSet<>();

    AdminApi api() {
        return AdminApi.find(invocation()).telling(this::tell);
    }

    /// Prints the answer as it came with `--json`, and otherwise its view. Warnings go to standard error.
    void show(JsonNode answer, Function<JsonNode, List<String>> view) {
        if (invocation().json()) {
            say(Json.TRUSTED.mapper().writeValueAsString(answer));
        } else {
            sayAll(view.apply(answer));
            warn(answer);
        }
    }

    /// Prints a line for each entry with `--json`, and otherwise their table.
    void showList(JsonNode entries, Table table, String ifEmpty) {
        if (invocation().json()) {
            entries.forEach(entry -> say(entry.toString()));
        } else {
            (entries.isEmpty() ? List.of(ifEmpty) : table.lines()).forEach(this::say);
        }
    }

    void warn(JsonNode answer) {
        answer.path("warnings")
                .valueStream()
                .map(JsonNode::asString)
                .filter(warned::add)
                .forEach(warning -> tell("Warning: " + warning));
    }

    /// Prints a line that is no part of the command's result.
    void tell(String line) {
        invocation().err().println(Invisible.spelled(line));
    }

    void showChange(JsonNode result) {
        show(result, _ -> result.path("steps").isEmpty() ? List.of("Nothing to change.") : steps(result));
    }

    static List<String> steps(JsonNode change) {
        return steps(change.path("steps").valueStream());
    }

    static List<String> steps(Stream<JsonNode> steps) {
        var table = new Table();
        for (JsonNode step : steps.toList()) {
            String sign = switch (text(step, "action")) {
                case "add" -> "+ ";
                case "remove" -> "- ";
                default -> "~ ";
            };
            String widens = step.path("widens").asBoolean(false) ? "[widens access] " : "";
            table.row(sign + text(step, "kind"), text(step, "name"), widens + text(step, "detail"));
        }
        return table.lines();
    }

    static String text(JsonNode object, String field) {
        JsonNode value = object.path(field);
        return value.isContainer() ? value.toString() : value.asString("");
    }
}
