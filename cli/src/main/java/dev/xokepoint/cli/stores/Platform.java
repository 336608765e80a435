package dev.xokepoint.cli.stores;

/// This machine, as Go's release archives spell it.
final class Platform {
    private Platform() {}

    static String os() {
        return System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
    }

    static String arch() {
        return System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64";
    }
}
