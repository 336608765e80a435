package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntFunction;

/// Times the changes of one item, as commands and at the admin API.
record SingleChanges(Instance instance, Terminal terminal, Sheet sheet) {
    private static final int REPEATS = 100;

    /// `url` is a server's.
    void timeCommands(String url) throws IOException {
        terminal.time("`server add`", "server add extra " + url, "pending");
        terminal.time("review extra", "Decide with");
        terminal.time("review extra --approve-all", "approved");
        terminal.time("agent add extra", "+ agent");
        terminal.time("agent disable extra", "true -> false");
        terminal.time("agent enable extra", "false -> true");
        terminal.time("agent mode extra report-only", "-> report-only");
        terminal.time("`delegate`", "delegate --agent extra --subject alice", "+ delegation");
        terminal.time("`grant`", "grant --agent extra --server extra --tool tool0", "+ grant");
        terminal.time("`revoke`", "revoke --agent extra --subject alice", "- delegation");
        terminal.time("suspend agent extra", "+ suspension");
        terminal.time("resume agent extra", "- suspension");
        Files.writeString(terminal.file("secret"), "value");
        terminal.time("`secret set`", "secret set extra -f secret", "+ secret");
        terminal.time("secret remove extra", "- secret");
        terminal.time("`admin-token create`", "admin-token create extra --role viewer", "xkp_");
        terminal.time("admin-token list", "extra");
        terminal.time("admin-token revoke extra", "- admin_token");
        terminal.time("`gateway add`", "gateway add extra --json", "credential");
        terminal.time("gateway list", "extra");
        terminal.time("gateway remove extra", "- gateway");
        terminal.time("keys rotate", "+ signing_key");
        terminal.time("`confirm-restore`, with no restore", "confirm-restore", "Nothing to change");
    }

    void timeRequests() {
        IntFunction<String> delegation = "{\"agent\":\"agent1\",\"subject\":\"api%d\"}"::formatted;
        time("delegation", "delegations", delegation);
        time("revocation", "delegations/revoke", delegation);
        time("grant", "grants", i -> """
                {"agent":"agent%d","server":"server0","tool":"tool%d","resources":{"repo":"any"}}""".formatted(1 + i % 40, i / 40));
    }

    /// The CPU is that of every process, and of a second run, since the first is mostly the JIT's.
    private void time(String what, String route, IntFunction<String> body) {
        var requests = new Requests(instance);
        String name = "One " + what + ", at the API";
        long before = 0;
        for (int first : List.of(0, REPEATS)) {
            before = Cpu.micros(instance.process().pid());
            sheet.time(name, REPEATS, i -> Sheet.expect("\"action\"", requests.post(route, body.apply(first + i))));
        }
        sheet.note(name + ": CPU", (Cpu.micros(instance.process().pid()) - before) / 1000.0 / REPEATS);
    }
}
