package dev.xokepoint.e2e.lifecycle;

import static dev.xokepoint.e2e.lifecycle.DemoCalls.createIssue;
import static dev.xokepoint.e2e.lifecycle.DemoCalls.token;
import static dev.xokepoint.e2e.lifecycle.LauncherIT.assertOneSentence;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CommandsIT {
    @AutoClose
    private static final Instance instance = Instance.builder().demo().start();

    @Test
    void theCommandsThatTheDemoPrintsWork() {
        String pasted = instance.terminal()
                .lines()
                .dropWhile(line -> !line.contains("TOKEN="))
                .filter(line -> line.startsWith("  "))
                .collect(joining("\n"));

        String printed = Output.of(Launcher.command(List.of()).command("sh", "-ec", pasted))
                .ok();

        assertThat(printed)
                .containsSubsequence(
                        "Opened an issue in acme/web",
                        "-31403",
                        "DENY  resource_not_granted",
                        "✗ resources",
                        "└─ repo acme/payroll",
                        "--resource repo=acme/payroll");
    }

    @Test
    void singleChangesHoldFromTheNextCall() throws Exception {
        instance.cli("agent", "add", "helper").ok();
        String token = token(instance, "helper");
        assertThat(reasonOf(token)).isEqualTo("no_delegation");

        assertThat(instance.cli("delegate", "--agent=helper", "--subject=alice", "--expires=1h")
                        .ok())
                .contains("+ delegation", "widens access");
        assertThat(reasonOf(token)).isEqualTo("no_grant");

        instance.cli("agent", "mode", "helper", "report-only").ok();
        assertThat(createIssue(instance, token, "a/b=c").has("result")).isTrue();
        instance.cli("agent", "mode", "helper", "enforce").ok();

        String[] grant = {
            "grant",
            "--agent=helper",
            "--server=demo",
            "--tool=create_issue",
            "--resource=repo=a/b=c",
            "--condition=polite=args.title == 'Hi'",
            "--expires=2099-01-01T00:00:00Z"
        };
        instance.cli(grant).ok();
        assertThat(createIssue(instance, token, "a/b=c").has("result")).isTrue();

        instance.cli("agent", "disable", "helper").ok();
        assertThat(createIssue(instance, token, "a/b=c").has("result")).isFalse();
        instance.cli("agent", "enable", "helper").ok();

        instance.cli("revoke", "--agent=helper", "--server=demo", "--tool=create_issue")
                .ok();
        assertThat(reasonOf(token)).isEqualTo("no_grant");
        instance.cli("revoke", "--agent=helper", "--subject=local/alice").ok();
        assertThat(reasonOf(token)).isEqualTo("no_delegation");
    }

    private static String reasonOf(String token) throws Exception {
        String code = createIssue(instance, token, "a/b=c")
                .at("/error/data/referenceCode")
                .asString();
        return instance.cli("explain", code, "--json").json().path("reason").asString();
    }

    @Test
    void aNewServerWaitsForItsReview() {
        String url = instance.cli("--json", "review", "demo").json().path("url").asString();

        assertThat(instance.cli("server", "add", "twin", url).ok()).contains("3 tools", "create_issue  pending");
        assertThat(instance.cli("review", "twin").ok()).contains("inputSchema/properties/title/type: \"string\"");
        assertThat(instance.cli("review", "twin", "--approve=create_issue,list_issues", "--reject=delete_repo")
                        .ok())
                .contains("create_issue  approved", "delete_repo   rejected", "list_issues   approved");
    }

    @Test
    void findsAnInstanceByFolderOrByUrl(@TempDir Path empty) {
        String data = instance.data().toString();
        String url = instance.runtime().adminUrl();

        Instance.cli(Map.of(), "--data", data, "review", "demo").ok();
        Instance.cli(Map.of(), "agent", "enable", "triage", "--data", data).ok();
        Instance.cli(Map.of("XOKEPOINT_URL", url + "/", "XOKEPOINT_TOKEN", instance.adminToken()), "review", "demo")
                .ok();
        assertOneSentence(
                Instance.cli(Map.of("XOKEPOINT_URL", url, "XOKEPOINT_TOKEN", "wrong"), "review", "demo"), "token");
        assertOneSentence(instance.cli("review", "demo", "--data", empty.toString()), "not running", " up");
    }

    @Test
    void aLockedDataFolderGetsOneSentenceAndIsLeftAlone() {
        var second = Launcher.command(List.of("up", "--data=" + instance.data(), "--port=0", "--admin-port=0"));

        assertOneSentence(Output.of(second), "in use by another Xokepoint");
        assertThat(instance.pid("pep")).isEqualTo(instance.process().pid());
    }

    @Test
    void secretsStayPrivate() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(instance.data())))
                .isEqualTo("rwx------");
        String seen = instance.logs()
                + instance.process()
                        .descendants()
                        .map(each -> each.info().commandLine().orElse(""))
                        .toList();
        try (var files = Files.list(instance.data().resolve("secrets"))) {
            assertThat(files).isNotEmpty().allSatisfy(secret -> {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                        .isEqualTo("rw-------");
                assertThat(seen).doesNotContain(Files.readString(secret).strip(), instance.adminToken());
            });
        }
    }

    /// Last, because it replaces the demo's policy.
    @Test
    @Order(Integer.MAX_VALUE)
    void applyNeedsConsentAndNamesMistakes(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("policy.yaml");
        String path = file.toString();
        instance.cli("agent", "add", "by-hand").ok();

        Files.writeString(file, "apiVersion: xokepoint/v1\nagnets: []\n");
        assertThat(instance.cli("apply", "-f", path, "--yes").stderr()).contains("line 2, column 1", "agnets");

        Files.writeString(file, "\uFEFFapiVersion: xokepoint/v1\r\nagents:\r\n  - name: only\r\n");
        assertThat(instance.cli("apply", "-f", path, "--yes").stderr()).contains("--overwrite", "by-hand");
        Output unasked = instance.cli("apply", "-f", path, "--overwrite");
        assertThat(unasked.exitCode()).isEqualTo(1);
        assertThat(unasked.stderr()).contains("--yes");

        assertThat(instance.cli("apply", "-f", path, "--overwrite", "--yes").ok())
                .contains("+ agent", "Applied");
        assertThat(instance.cli("apply", "-f", path, "--json").json().path("steps"))
                .isEmpty();
    }
}
