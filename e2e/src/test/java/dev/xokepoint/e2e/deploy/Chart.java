package dev.xokepoint.e2e.deploy;

import dev.xokepoint.e2e.harness.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// What `helm template` makes of the chart, as the release `xokepoint` in the namespace `gate`.
record Chart(List<JsonNode> resources) {
    static final Path FOLDER = Tools.DEPLOY.resolve("helm/xokepoint");
    static final String EXAMPLE = "--values=" + Tools.DEPLOY.resolve("helm/example-values.yaml");
    static final String EVERYTHING = "--values=" + Tools.RESOURCES.resolve("everything.yaml");
    static final String COMPONENT = "app.kubernetes.io/component";

    static Output template(String... options) {
        return helm(List.of("template", "xokepoint"), options);
    }

    static Output lint(String... options) {
        return helm(List.of("lint", "--strict"), options);
    }

    private static Output helm(List<String> verb, String... options) {
        var command = new ArrayList<>(List.of("helm", "--namespace=gate"));
        command.addAll(verb);
        command.add(FOLDER.toString());
        command.addAll(List.of(options));
        return Tools.run(command);
    }

    static Chart render(String... options) {
        return new Chart(Tools.yaml(template(options).ok()));
    }

    List<JsonNode> all(String kind) {
        return resources.stream()
                .filter(resource -> resource.get("kind").asString().equals(kind))
                .toList();
    }

    /// The templates of the Deployments and the Job.
    List<JsonNode> pods() {
        return resources.stream()
                .map(resource -> resource.at("/spec/template"))
                .filter(JsonNode::isObject)
                .toList();
    }

    static String name(JsonNode resource) {
        return resource.at("/metadata/name").asString();
    }

    static JsonNode container(JsonNode pod) {
        return pod.at("/spec/containers/0");
    }

    static boolean selects(JsonNode selector, JsonNode pod) {
        JsonNode labels = pod.at("/metadata/labels");
        return selector.propertyStream().allMatch(label -> label.getValue().equals(labels.get(label.getKey())));
    }

    static int port(JsonNode pod, JsonNode name) {
        return container(pod)
                .get("ports")
                .valueStream()
                .filter(port -> port.get("name").equals(name))
                .findAny()
                .orElseThrow()
                .get("containerPort")
                .asInt();
    }
}
