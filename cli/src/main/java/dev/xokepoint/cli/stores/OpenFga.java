package dev.xokepoint.cli.stores;

import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The OpenFGA of `up`, stored in its PostgreSQL.
public record OpenFga(DataFolder data, Supervisor supervisor, int grpcPort, int httpPort) {
    public static final String NAME = "openfga";

    public String address() {
        return "127.0.0.1:" + grpcPort;
    }

    public String url() {
        return "http://127.0.0.1:" + httpPort;
    }

    public String key() throws IOException {
        return data.secret("secrets/openfga-key");
    }

    /// Returns once it answers.
    public Program start(Path binary, Postgres postgres) throws Exception {
        return start(binary, postgres, Map.of());
    }

    public Program start(Path binary, Postgres postgres, Map<String, String> moreVariables) throws Exception {
        var environment = Map.of(
                "OPENFGA_DATASTORE_ENGINE",
                "postgres",
                "OPENFGA_DATASTORE_URI",
                "postgres://" + NAME + "@" + postgres.address() + "/" + NAME + "?sslmode=disable",
                "PGPASSWORD",
                postgres.password(NAME),
                "OPENFGA_AUTHN_PRESHARED_KEYS",
                key(),
                // Its heap is so small that by default it would collect garbage many times a second.
                "GOGC",
                "400",
                // It shares the machine, and each idle thread of Go's spins whenever a request comes.
                "GOMAXPROCS",
                Integer.toString(Math.ceilDiv(Runtime.getRuntime().availableProcessors(), 2)));
        supervisor.run(new Program(NAME, List.of(binary.toString(), "migrate"), environment, "TERM"));
        var command = List.of(
                binary.toString(),
                "run",
                "--grpc-addr=" + address(),
                "--http-addr=127.0.0.1:" + httpPort,
                "--authn-method=preshared",
                "--metrics-enabled=false",
                "--playground-enabled=false",
                "--log-level=warn",
                // Callers give up after 5 s, and so should the queries made for them.
                "--request-timeout=5s",
                "--context-propagation-to-datastore",
                // More at once would wake more of PostgreSQL's processes than the machine can run.
                "--max-concurrent-checks-per-batch-check="
                        + Runtime.getRuntime().availableProcessors(),
                "--shutdown-timeout=2s");
        var variables = new HashMap<>(environment);
        variables.putAll(moreVariables);
        var server = new Program(NAME, command, variables, "TERM");
        supervisor.start(server).await(this::isHealthy);
        return server;
    }

    private boolean isHealthy() {
        try {
            var probe =
                    (HttpURLConnection) URI.create(url() + "/healthz").toURL().openConnection(Proxy.NO_PROXY);
            probe.setReadTimeout(1000);
            int status = probe.getResponseCode();
            probe.disconnect();
            return status == HttpURLConnection.HTTP_OK;
        } catch (IOException _) {
            return false;
        }
    }
}
