package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/// A person's sign-in to the admin API.
public final class LoginCommands {
    private LoginCommands() {}

    abstract static class AtUrl extends ClientCommand {
        @Parameters(arity = "0..1", paramLabel = "URL", description = "The admin API. Default: $XOKEPOINT_URL.")
        @Nullable
        String typed;

        String url() {
            String url = typed != null
                    ? typed
                    : invocation().variable("XOKEPOINT_URL").orElse(null);
            if (url == null) {
                throw new CommandException("Name the admin API's URL, or set XOKEPOINT_URL.");
            }
            return AdminApi.remoteUrl(url);
        }
    }

    @Command(name = "login", description = "Sign in as an administrator, in a browser, with your company account.")
    public static final class Login extends AtUrl {
        @Option(names = "--no-browser", description = "Only print the link.")
        boolean noBrowser;

        @Override
        public void run() {
            String url = url();
            String token = new BrowserSignIn(url).token(this::open);
            JsonNode holder = new AdminApi(url, token, "Nothing answers at " + url + ".").get("whoami");
            Logins.of(invocation(), url).save(token);
            show(holder, _ -> List.of("Signed in as " + describe(holder) + "."));
            if (!invocation().variable("XOKEPOINT_URL").equals(Optional.of(url))) {
                tell("Commands use it once you run: export XOKEPOINT_URL=" + Invocation.quote(url));
            }
        }

        private void open(URI link) {
            tell("Sign in at: " + link);
            if (!noBrowser) {
                try {
                    new ProcessBuilder(
                                    System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open",
                                    link.toString())
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .redirectError(ProcessBuilder.Redirect.DISCARD)
                            .start();
                } catch (IOException noBrowserHere) {
                    // The link has been printed.
                }
            }
        }
    }

    @Command(name = "logout", description = "Forget the sign-in.")
    public static final class Logout extends AtUrl {
        @Override
        public void run() {
            boolean was = Logins.of(invocation(), url()).forget();
            show(
                    AdminApi.body().put("wasSignedIn", was),
                    _ -> List.of(was ? "Signed out." : "You were not signed in."));
        }
    }

    @Command(name = "whoami", description = "Show whom commands act as, and in which role.")
    public static final class WhoAmI extends ClientCommand {
        @Override
        public void run() {
            show(api().get("whoami"), holder -> List.of(describe(holder)));
        }
    }

    private static String describe(JsonNode holder) {
        return ClientCommand.text(holder, "who") + ", " + ClientCommand.text(holder, "role");
    }
}
