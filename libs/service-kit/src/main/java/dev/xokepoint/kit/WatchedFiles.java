package dev.xokepoint.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// PEM files that are read again whenever their content changes. Dates would miss a swap of symbolic links.
final class WatchedFiles {
    private static final Logger log = LoggerFactory.getLogger(WatchedFiles.class);
    private static final Duration PAUSE = Duration.ofSeconds(5);
    /// A UTF-8 byte order mark, read as Latin-1.
    private static final String BOM = "\u00ef\u00bb\u00bf";

    interface User {
        void use(List<byte[]> files) throws GeneralSecurityException, IOException;
    }

    private final List<String> paths;
    private final User user;
    private List<String> inUse = List.of();

    private WatchedFiles(List<String> paths, User user) {
        this.paths = paths;
        this.user = user;
    }

    /// Files that cannot be used stop the start. Later, the last good ones stay in use.
    static void start(Settings settings, List<String> names, User user) {
        String named = names.stream().map(name -> Settings.PREFIX + name).collect(joining(" and "));
        var files = new WatchedFiles(names.stream().map(settings::require).toList(), user);
        try {
            files.read();
        } catch (GeneralSecurityException | IOException e) {
            throw new StartException(named + " cannot be used: " + e.getMessage() + ".", e);
        }
        Thread.ofVirtual().name("certificates").start(() -> files.watch(named));
    }

    private void watch(String named) {
        String fault = "";
        while (true) {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
            try {
                if (read()) {
                    log.info("Read {} again", named);
                }
                fault = "";
            } catch (GeneralSecurityException | IOException e) {
                if (!fault.equals(Words.of(e))) {
                    log.warn("{} cannot be used, so the earlier content stays: {}", named, Words.of(e));
                }
                fault = Words.of(e);
            }
        }
    }

    private boolean read() throws GeneralSecurityException, IOException {
        List<String> now = new ArrayList<>();
        for (String path : paths) {
            try {
                now.add(Files.readString(Path.of(path), ISO_8859_1).replace(BOM, ""));
            } catch (IOException _) {
                throw new IOException(path + " is not a file that can be read");
            }
        }
        if (now.equals(inUse)) {
            return false;
        }
        user.use(now.stream().map(text -> text.getBytes(ISO_8859_1)).toList());
        inUse = now;
        return true;
    }
}
