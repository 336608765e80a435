package dev.xokepoint.e2e.deploy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// A container as it was rendered.
///
/// @param mounts the file or folder that each path in the container stands for
record Container(String name, List<String> arguments, Map<String, String> environment, Map<String, Path> mounts) {
    /// The text, with this container's paths leading to the mounted files.
    String mounted(String text) {
        String result = text;
        for (var mount : mounts.entrySet()) {
            result = result.replace(mount.getKey(), mount.getValue().toString());
        }
        return result;
    }
}
