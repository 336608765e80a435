package dev.xokepoint.e2e.deploy;

import static dev.xokepoint.e2e.deploy.Chart.EVERYTHING;
import static dev.xokepoint.e2e.deploy.Chart.EXAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// What the chart renders. [RenderedIT] runs it.
class ChartIT {
    private static Chart everything;

    @BeforeAll
    static void render() {
        Tools.require("helm", "version");
        everything = Chart.render(EXAMPLE, EVERYTHING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tls.mode=certManager                                                | Certificate             | 5
            tls.issuerRef.name=internal                                         | Certificate             | 4
            tls.mode=secrets,pep.tlsSecret=a,pdp.tlsSecret=b,catalog.tlsSecret=c,audit.tlsSecret=d | Certificate | 0
            tls.mode=mesh,openfga.tls=false,database.sslMode=disable,pep.httpsSecret=a | Certificate      | 0
            pep.autoscaling.enabled=false,pdp.autoscaling.maxReplicas=50        | HorizontalPodAutoscaler | 1
            networkPolicy.enabled=false,migrate.enabled=false                   | NetworkPolicy           | 0
            """)
    void aVariantLintsAndRenders(String values, String kind, int count) {
        Chart.lint(EXAMPLE, EVERYTHING, "--set=" + values).ok();
        Chart chart = Chart.render(EXAMPLE, "--set=" + values);

        assertThat(chart.all(kind)).hasSize(count);
        assertThat(chart.all("Deployment")).hasSize(4);
        assertThat(chart.resources().toString().contains("MESH_TLS")).isEqualTo(values.contains("mesh"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            keysSecret=,publicUrl=                    | keysSecret is required
            publicUrl=http://xokepoint.example.com    | publicUrl
            tls.mode=secrets                          | tlsSecret is required
            database.sslMode=disable                  | needs tls.mode: mesh
            settings.MESH_TLS=true                    | settings.MESH_TLS is set by the chart
            networkPolicy.database=null               | networkPolicy.database is required
            networkPolicy.facts[0].ports[0].port=443  | facts
            pep.autoscale=true                        | autoscale
            """)
    void aMistakeIsNamed(String values, String words) {
        Output refusal = Chart.template(EXAMPLE, "--set=" + values);

        assertThat(refusal.exitCode()).isEqualTo(1);
        assertThat(refusal.stderr()).contains(words);
    }

    @Test
    void anUpgradeGeneratesNothing() {
        assertThat(Chart.render(EXAMPLE, EVERYTHING, "--is-upgrade")).isEqualTo(everything);
        assertThat(everything.all("Secret")).isEmpty();
    }

    @Test
    void itsImageIsOfThisVersion() throws IOException {
        String image =
                Chart.container(everything.pods().getFirst()).get("image").asString();

        assertThat(Files.readString(Launcher.root().resolve("pom.xml")))
                .contains("\n  <version>" + image.substring(image.indexOf(':') + 1) + "</version>");
    }

    @Test
    void onlyTheArrowsOfTheArchitectureAreOpen() {
        assertThat(open("ingress", "from"))
                .containsExactly(
                        Map.entry("audit", "catalog:9090 pdp:9090 pep:9090 prometheus:9464"),
                        Map.entry("catalog", "administrators:8081 pdp:9090 pep:9090 prometheus:9464"),
                        Map.entry("every pod", ""),
                        Map.entry("migrate", ""),
                        Map.entry("pdp", "catalog:9090 gateways:8082 gateways:9090 pep:9090 prometheus:9464"),
                        Map.entry("pep", "agents:8080 prometheus:9464"));
        assertThat(open("egress", "to"))
                .containsExactly(
                        Map.entry("audit", "collector:4318 database:5432 dns:53"),
                        Map.entry(
                                "catalog",
                                "audit:9090 collector:4318 database:5432 dns:53 issuers:443 openfga:8080 pdp:9090 servers:443"),
                        Map.entry("every pod", ""),
                        Map.entry("migrate", "database:5432 dns:53"),
                        Map.entry(
                                "pdp",
                                "audit:9090 catalog:9090 collector:4318 dns:53 facts:443 issuers:443 openfga:8081 stores:443"),
                        Map.entry(
                                "pep",
                                "audit:9090 catalog:9090 collector:4318 dns:53 issuers:443 pdp:9090 servers:443"));
    }

    private static Map<String, String> open(String direction, String peers) {
        Map<String, String> open = new TreeMap<>();
        for (JsonNode policy : everything.all("NetworkPolicy")) {
            assertThat(Tools.strings(policy.at("/spec/policyTypes"))).containsExactly("Ingress", "Egress");
            Set<String> arrows = new TreeSet<>();
            for (JsonNode rule : policy.get("spec").path(direction)) {
                for (JsonNode peer : rule.get(peers)) {
                    rule.get("ports").forEach(port -> arrows.add(component(peer) + ":" + port.get("port")));
                }
            }
            open.put(component(policy.get("spec")), String.join(" ", arrows));
        }
        return open;
    }

    private static String component(JsonNode peer) {
        return peer.at("/podSelector/matchLabels").path(Chart.COMPONENT).asString("every pod");
    }

    /// Kubernetes reads a rule with no peers as open to all.
    @Test
    void anEmptyListOfPeersOpensNothing() {
        var rules = Chart.render(EXAMPLE).all("NetworkPolicy").stream()
                .flatMap(policy -> policy.findParents("ports").stream());

        assertThat(rules)
                .isNotEmpty()
                .allMatch(rule -> rule.path("from").size() + rule.path("to").size() > 0);
    }

    @Test
    void everyPodIsConfinedAndMayDrain() {
        assertThat(everything.pods()).hasSize(5).allSatisfy(pod -> {
            assertThat(pod.at("/spec/automountServiceAccountToken").asBoolean(true))
                    .isFalse();
            assertThat(pod.at("/spec/securityContext/runAsNonRoot").asBoolean()).isTrue();
            assertThat(Chart.container(pod).get("securityContext")).hasToString("""
                    {"allowPrivilegeEscalation":false,"readOnlyRootFilesystem":true,"capabilities":{"drop":["ALL"]}}""");
        });
        assertThat(Chart.render(EXAMPLE, "--set=drain.seconds=900").all("Deployment"))
                .allMatch(
                        each -> each.findValue("terminationGracePeriodSeconds").asInt() > 910);
    }

    @Test
    void eachAlertFiresOnlyForItsFault(@TempDir Path folder) throws IOException {
        Tools.require("promtool", "--version");
        String rules = everything.all("PrometheusRule").getFirst().get("spec").toString();
        assertThat(rules).doesNotContain("job=\\\"xokepoint");
        Files.writeString(folder.resolve("alerts.yaml"), rules.replace("gate/xokepoint", "xokepoint"));
        Path cases = Files.copy(Tools.RESOURCES.resolve("alerts-test.yaml"), folder.resolve("cases.yaml"));

        Tools.run("promtool", "test", "rules", cases).ok();

        assertThat(Files.readString(cases))
                .contains(everything.all("PrometheusRule").getFirst().findValuesAsString("alert"));
    }
}
