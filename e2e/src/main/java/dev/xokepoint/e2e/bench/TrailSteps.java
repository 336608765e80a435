package dev.xokepoint.e2e.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/// Times the commands and pages that read the trail, however long it is.
record TrailSteps(Instance instance, Terminal terminal, Screens screens) {
    /// `code` is a denied call's, and `scout` an agent in report-only with would-deny calls of the last day.
    void timeSearches(String code, String scout) {
        terminal.time("`explain`", "explain " + code, "DENY");
        terminal.time("audit search", "XK-");
        terminal.time("audit search --verdict DENY", "XK-");
        terminal.time("audit problems", "no_grant");
        instance.cli("delegate", "--agent", scout, "--subject", "local/" + UUID.randomUUID())
                .ok();
        terminal.timeDialogue(
                "`audit tail`, until its first line",
                "audit tail",
                (_, printed) -> Sheet.expect("XK-", String.valueOf(printed.readLine())));
        terminal.time("audit checkpoint --json", "\"checkpoint\":\"C");

        screens.time("/", "Overview");
        screens.time("/overview/trials", scout);
        screens.time("/overview/activity", "totals");
        screens.time("/overview/activity?range=week", "totals");
        screens.time("/records", "XK-");
        screens.time("/records?verdict=DENY", "XK-");
        screens.time("/records/" + code, code);
        screens.time("/records/find?code=" + code, code);
        screens.time("/problems", scout);
        screens.time("/agents/" + scout + "/enforce", scout);
        screens.time("/agents/" + scout + "/enforce/summary", "ran only because");
    }

    /// What reads all of the trail, or all of an agent's calls. `draft` is a file that changes some verdicts.
    void timeReadings(String scout, String draft) throws IOException {
        terminal.time("audit verify", "The trail is intact");
        terminal.time("suggest " + scout, "Check each grant");
        terminal.time("replay -f " + draft, "REASON");
        screens.time("/agents/" + scout + "/enforce/suggestion", 1, page -> page.contains("Add the ticked grants"));
        screens.timeForm(
                "the replay before enforcing", 1, "/agents/" + scout + "/enforce/replay", "", "enforce anyway");

        Path saved = Files.createDirectory(terminal.file("saved"));
        terminal.time("`backup`", "backup saved/backup", "Saved the policy");
        terminal.time(
                "`restore`", "restore saved/backup --keys saved/backup.keys --data saved/data", "Restored the backup");
        MoreFiles.deleteRecursively(saved, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
