package dev.xokepoint.e2e.deploy;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// Starts the services, on empty databases and all at once, with the commands and settings that Compose and the chart
/// render. [Network] and [Stores] say what is changed.
@EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere, loopback has a single address.")
class RenderedIT {
    private static final List<String> SERVICES = List.of("pep", "pdp", "catalog", "audit");

    @TempDir
    static Path folder;

    private static Compose compose;
    private static Stores stores;

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final CountingServer server =
            new CountingServer(new CountingServer.Tool("push", "{\"type\":\"object\"}", run -> run.text("pushed")));

    RenderedIT() throws Exception {}

    @BeforeAll
    static void startStores() throws Exception {
        Tools.require("docker-compose", "version");
        Tools.require("openssl", "version");
        compose = Compose.initialize(folder.resolve("deploy"));
        stores = new Stores(folder.resolve("stores"));
        stores.start(compose);
    }

    @AfterAll
    static void stopStores() throws IOException {
        if (stores != null) {
            stores.close();
        }
    }

    @Test
    void composeServesACall() throws Exception {
        try (Network network = stores.join(folder.resolve("compose"), site.url())) {
            SERVICES.forEach(name -> network.name(name, network.address(name)));
            for (String name : SERVICES) {
                network.start(network.xokepoint(compose.container(name)));
            }
            for (String name : SERVICES) {
                List<String> check = Tools.strings(compose.service(name).at("/healthcheck/test"));
                assertThat(check).startsWith("CMD", "curl");
                network.await(
                        name,
                        check.stream()
                                .skip(2)
                                .map(compose.container(name)::mounted)
                                .toList());
            }

            callOnce(
                    network,
                    compose.container("catalog"),
                    compose.secret("admin-token"),
                    compose.secret("tls/ca.pem"),
                    "localhost");

            Container prometheus = compose.container("prometheus");
            JsonNode job = Tools.yaml(Files.readString(compose.folder().resolve("prometheus.yaml")))
                    .getFirst()
                    .at("/scrape_configs/0");
            var exposed = new StringBuilder();
            for (JsonNode target : job.get("static_configs")) {
                exposed.append(scrape(
                        network,
                        job.get("scheme").asString() + "://"
                                + target.at("/targets/0").asString(),
                        prometheus.mounted(job.at("/tls_config/ca_file").asString()),
                        Files.readString(Path.of(prometheus.mounted(
                                job.at("/authorization/credentials_file").asString())))));
            }
            new Queries(exposed.toString()).checkAll();
        }
    }

    @Test
    void theChartServesACall() throws Exception {
        Tools.require("helm", "version");
        Chart chart = Chart.render(
                Chart.EXAMPLE,
                Chart.EVERYTHING,
                "--set=adminUrl=,catalog.ingress.enabled=false",
                "--set=openfga.host=openfga,database.host=postgres,database.name=" + Stores.SPARE);
        Path keys = folder.resolve("keys");
        Cluster cluster = prepare(chart, keys);
        try (Network network = stores.join(folder.resolve("chart"), site.url())) {
            nameServices(chart, network);
            network.run(network.xokepoint(
                    cluster.container(chart.all("Job").getFirst().at("/spec/template"))));
            List<JsonNode> pods = chart.all("Deployment").stream()
                    .map(deployment -> deployment.at("/spec/template"))
                    .toList();
            for (JsonNode pod : pods) {
                network.start(network.xokepoint(cluster.container(pod)));
            }
            for (JsonNode pod : pods) {
                for (String kind : List.of("startupProbe", "readinessProbe", "livenessProbe")) {
                    JsonNode probe = Chart.container(pod).get(kind).get("httpGet");
                    String url = probe.get("scheme").asString() + "://localhost:" + Chart.port(pod, probe.get("port"))
                            + probe.get("path").asString();
                    // The kubelet checks no certificate.
                    network.await(cluster.container(pod).name(), List.of("--insecure", url));
                }
            }

            Container catalog = pods.stream()
                    .map(cluster::container)
                    .filter(container -> container.name().equals("catalog"))
                    .findAny()
                    .orElseThrow();
            Path authority = cluster.folder().resolve("xokepoint-catalog-tls/ca.crt");
            callOnce(
                    network,
                    catalog,
                    keys.resolve("admin-token"),
                    authority,
                    "xokepoint-gateway.gate.svc.cluster.local");

            var exposed = new StringBuilder();
            for (JsonNode target : chart.all("PodMonitor").getFirst().at("/spec/podMetricsEndpoints")) {
                exposed.append(scrape(
                        network,
                        target.get("scheme").asString() + "://"
                                + target.at("/tlsConfig/serverName").asString() + ":"
                                + Chart.port(pods.getFirst(), target.get("port")),
                        cluster.file(target.at("/tlsConfig/ca/secret")).toString(),
                        cluster.get(target.at("/authorization/credentials"))));
            }
            new Queries(exposed.toString()).checkAll();
        }
    }

    /// What docs/deployment.md has an operator make before the install, and cert-manager's certificates.
    private static Cluster prepare(Chart chart, Path keys) throws IOException {
        var cluster = new Cluster(folder.resolve("cluster"));
        Tools.run(Tools.DEPLOY.resolve("keys"), keys).ok();
        for (String line : Files.readAllLines(keys.resolve("keys.env"))) {
            String[] pair = line.split("=", 2);
            cluster.put("xokepoint-keys", pair[0], pair[1]);
        }
        Map<String, String> ofStores = compose.container("catalog").environment();
        cluster.put("xokepoint-database", "password", ofStores.get("XOKEPOINT_DATABASE_PASSWORD"));
        cluster.put("xokepoint-openfga", "key", ofStores.get("XOKEPOINT_OPENFGA_KEY"));
        cluster.put("company-ca", "ca.crt", Files.readString(compose.secret("tls/ca.pem")));
        cluster.issue(chart.all("Certificate"));
        return cluster;
    }

    /// No pod is ready yet, so a headless Service has a name only if it publishes those that are not.
    private static void nameServices(Chart chart, Network network) {
        for (JsonNode service : chart.all("Service")) {
            JsonNode spec = service.get("spec");
            JsonNode pod = chart.pods().stream()
                    .filter(each -> Chart.selects(spec.get("selector"), each))
                    .collect(onlyElement());
            assertThat(spec.get("ports"))
                    .allMatch(port -> port.get("port").asInt() == Chart.port(pod, port.get("targetPort")));
            if (!spec.has("clusterIP") || spec.path("publishNotReadyAddresses").asBoolean(false)) {
                network.name(
                        Chart.name(service) + ".gate.svc.cluster.local",
                        network.address(Chart.container(pod).get("name").asString()));
            }
        }
    }

    private void callOnce(Network network, Container catalog, Path adminToken, Path authority, String gateway)
            throws Exception {
        var administrator = Map.of(
                "XOKEPOINT_URL", catalog.environment().get("XOKEPOINT_ADMIN_URL"),
                "XOKEPOINT_TOKEN", Files.readString(adminToken),
                "XOKEPOINT_CA_FILE", authority.toString());
        Path policy = Files.writeString(folder.resolve("policy.yaml"), """
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                servers: [{name: git, url: "%2$s"}]
                agents:
                  - name: bot
                    clients: {corp: bot}
                    delegations: [{subject: corp/ann}]
                    grants: [{server: git, tools: [push]}]
                """.formatted(site.url(), server.url()));
        network.cli(administrator, "apply", "-f", policy.toString(), "--yes").ok();
        network.cli(administrator, "review", "git", "--approve-all").ok();
        var exports = new AtomicInteger();
        site.serve("/v1/traces", exchange -> {
            exports.incrementAndGet();
            Site.answer(exchange, 200, "");
        });
        URI audience = URI.create(catalog.environment().get("XOKEPOINT_PUBLIC_URL") + "/mcp/git");
        var request =
                new ArrayList<>(List.of("https://" + gateway + ":8080/mcp/git", "--cacert", authority.toString()));
        request.addAll(List.of("--oauth2-bearer", site.sign(site.claims(audience, "ann", "bot"))));
        request.addAll(List.of("-H", "Content-Type: application/json"));
        request.addAll(List.of("-H", "Accept: application/json, text/event-stream"));
        request.addAll(List.of("-d", """
                {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"push","arguments":{}}}"""));

        assertThat(network.curl("pep", request).ok()).contains("pushed");

        assertThat(server.runs()).isEqualTo(1);
        assertThat(SERVICES).allMatch(name -> network.firstProcess(name).endsWith("/java"));
        await().until(() -> exports.get() > 0);
    }

    private static String scrape(Network network, String root, String authority, String token) {
        var request = List.of(root + "/metrics", "--cacert", authority, "--oauth2-bearer", token.strip());
        return network.curl("pep", request).ok() + "\n";
    }
}
