package dev.xokepoint.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.xokepoint.cli.client.AdminApi;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.terminal.Invocation;
import java.io.IOException;
import java.net.BindException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// What `up --demo` adds: a sample server, a policy for it, and commands to try.
public record Demo(Invocation invocation, DataFolder data) {
    /// A review holds for one URL, so the sample server keeps its port from start to start.
    private static final String PORT = "demo-port";

    /// The policy is applied once. From then on it is the user's to change.
    private static final String SET_UP = "demo-set-up";

    /// What the demo keeps in a data folder.
    public static final List<String> FILES = List.of(PORT, SET_UP);

    /// Starts the sample server, and returns what to tell the user.
    public List<String> start(String adminUrl, String gatewayUrl, int freePort) throws IOException {
        boolean setUp = data.read(SET_UP).isPresent();
        int port = data.read(PORT).map(Integer::parseInt).orElse(freePort);
        data.write(PORT, Integer.toString(port));
        try {
            SampleServer.start(port, resource("tools.json"));
        } catch (BindException _) {
            return List.of("The demo is not running, because something else has taken its port, " + port + ".");
        }
        var api = new AdminApi(adminUrl, data.secret(DataFolder.ADMIN_TOKEN), "The admin API does not answer.");
        if (!setUp && !setUp(api, "http://127.0.0.1:" + port + "/mcp")) {
            return List.of("The demo was left out, because this folder has a policy of its own: try another --data.");
        }
        return tour(gatewayUrl + "/mcp/demo");
    }

    /// Only ever adds.
    private boolean setUp(AdminApi api, String url) throws IOException {
        ObjectNode request =
                AdminApi.body().put("configuration", resource("policy.yaml").replace("SAMPLE_URL", url));
        JsonNode plan = api.post("plan", request);
        if (!plan.path("conflicts").isEmpty()
                || !plan.path("steps")
                        .valueStream()
                        .allMatch(step -> step.path("action").asString().equals("add"))) {
            return false;
        }
        api.post("apply", request.set("plan", plan.path("plan")));
        api.post("servers/demo/review", AdminApi.body().put("approveAll", true));
        data.write(SET_UP, url);
        return true;
    }

    private List<String> tour(String endpoint) {
        return """
                The demo's server has three reviewed tools. Acting for alice, the agent triage may open issues only in
                acme/web. The agent scout is report-only: what its grants would deny is recorded, and still runs.
                Paste these into another terminal, in the same folder.

                A token, and an allowed call:
                  TOKEN=$(%s)
                  %s

                A denied call, which tells the agent nothing but a reference code:
                  DENIED=$(%s); echo "$DENIED"

                Why it was denied, and what would allow it:
                  %s
                """.formatted(
                invocation.command("token --subject alice --agent triage --server demo"),
                curl(endpoint, "acme/web"),
                curl(endpoint, "acme/payroll"),
                invocation.command("explain \"$(echo \"$DENIED\" | grep -o 'XK-[0-9A-Z-]*' | head -1)\"")).lines().toList();
    }

    private static String curl(String endpoint, String repo) {
        return """
                curl -sS -w '\\n' --noproxy '*' %s -H "Authorization: Bearer $TOKEN" \\
                    -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \\
                    -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"create_issue",
                         "arguments":{"repo":"%s","title":"Hello"}}}'\
                """.formatted(endpoint, repo);
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(Demo.class, name), UTF_8);
    }
}
