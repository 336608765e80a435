package dev.xokepoint.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.xokepoint.cli.client.PolicyFiles;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// An installation's keys, by their variables. Their file is a stored format: a line `VARIABLE=key` for each.
record Keys(Map<String, String> environment) {
    /// In the order of their seals in a backup.
    static final List<String> NAMES = List.of("MASTER_KEY", "AUDIT_KEY", "DIGEST_KEY");

    private static final int MAX_FILE_BYTES = 64 << 10;

    static Keys of(Settings settings) {
        Map<String, String> keys = new HashMap<>();
        for (String name : NAMES) {
            if (settings.require(name).lines().count() > 1) {
                throw new CommandException(Settings.PREFIX + name + " holds a line break, which a keys file cannot.");
            }
            keys.put(Settings.PREFIX + name, settings.require(name));
        }
        return new Keys(keys);
    }

    static Keys inFolder(Path folder) throws IOException {
        Map<String, String> keys = new HashMap<>();
        for (String name : NAMES) {
            keys.put(Settings.PREFIX + name, Files.readString(folder.resolve(fileOf(name))));
        }
        return of(new Settings(keys));
    }

    static Keys read(Path file, Invocation invocation) {
        if (file.toFile().length() > MAX_FILE_BYTES) {
            throw new CommandException(file + " is too large to be a keys file.");
        }
        Map<String, String> found = new HashMap<>();
        PolicyFiles.read(file.toString(), invocation)
                .replace("\uFEFF", "")
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> found.put(pair[0].strip(), pair[1]));
        var settings = new Settings(found);
        for (String name : NAMES) {
            if (settings.find(name).isEmpty()) {
                throw new CommandException(
                        file + " is not a whole keys file: it has no line " + Settings.PREFIX + name + "=…");
            }
        }
        return of(settings);
    }

    String text() {
        return NAMES.stream()
                .map(name -> Settings.PREFIX + name + "=" + key(name) + "\n")
                .collect(joining("", "# Xokepoint's keys. Keep them secret, and apart from the backups.\n", ""));
    }

    void writeTo(DataFolder data) throws IOException {
        for (String name : NAMES) {
            data.write(fileOf(name), key(name));
        }
    }

    /// Services with these settings could not use what is restored.
    void requireNoOthersIn(Settings settings) {
        for (String name : NAMES) {
            if (!settings.find(name).orElse(key(name)).equals(key(name))) {
                throw new CommandException(
                        Settings.PREFIX + name + " is set to another key than the one in the keys file.");
            }
        }
    }

    /// One for each key. They tell whose a backup is, and that nobody without the keys wrote it.
    List<String> seals(String checksum) {
        return NAMES.stream()
                .map(name -> Hashing.hmacSha256(key(name).getBytes(UTF_8))
                        .hashString("xokepoint backup " + checksum, UTF_8)
                        .toString())
                .toList();
    }

    private String key(String name) {
        return new Settings(environment).require(name);
    }

    private static String fileOf(String name) {
        return "secrets/" + name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String toString() {
        return "keys";
    }
}
