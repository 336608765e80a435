package dev.xokepoint.e2e.deploy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/// Does for a rendered chart what the kubelet and cert-manager would. A Secret or a ConfigMap is a folder.
record Cluster(Path folder) {
    void put(String object, String key, String value) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve(object)).resolve(key), value);
    }

    String get(JsonNode reference) {
        try {
            return Files.readString(file(reference));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path file(JsonNode reference) {
        return folder.resolve(
                reference.get("name").asString(), reference.get("key").asString());
    }

    /// The authority's own certificate is rendered first.
    void issue(List<JsonNode> certificates) throws IOException {
        Path authority =
                folder.resolve(certificates.getFirst().at("/spec/secretName").asString());
        for (JsonNode certificate : certificates) {
            JsonNode spec = certificate.get("spec");
            Path secret = Files.createDirectories(
                    folder.resolve(spec.get("secretName").asString()));
            var command = new ArrayList<>(List.of("openssl", "req", "-x509", "-config", "/dev/null", "-nodes"));
            command.addAll(List.of("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"));
            command.addAll(List.of("-subj", "/CN=" + spec.get("commonName").asString()));
            command.addAll(List.of("-keyout", secret + "/tls.key", "-out", secret + "/tls.crt"));
            if (spec.has("isCA")) {
                command.addAll(List.of("-addext", "basicConstraints=critical,CA:true"));
            } else {
                String names = "DNS:" + String.join(",DNS:", Tools.strings(spec.get("dnsNames")));
                var usages = Tools.strings(spec.get("usages")).stream()
                        .filter(usage -> usage.endsWith(" auth"))
                        .map(usage -> usage.replace(" auth", "Auth"))
                        .toList();
                command.addAll(List.of("-addext", "subjectAltName=" + names));
                command.addAll(List.of("-addext", "extendedKeyUsage=" + String.join(",", usages)));
                command.addAll(List.of("-CA", authority + "/tls.crt", "-CAkey", authority + "/tls.key"));
            }
            Tools.run(command).ok();
            Files.copy(authority.resolve("tls.crt"), secret.resolve("ca.crt"));
        }
    }

    Container container(JsonNode pod) {
        JsonNode container = Chart.container(pod);
        Map<String, String> environment = new HashMap<>();
        for (JsonNode variable : container.get("env")) {
            environment.put(
                    variable.get("name").asString(),
                    variable.has("value")
                            ? variable.get("value").asString()
                            : get(variable.at("/valueFrom/secretKeyRef")));
        }
        Map<String, Path> mounts = new HashMap<>();
        for (JsonNode volume : pod.at("/spec/volumes")) {
            String source = volume.at("/secret/secretName")
                    .asString(volume.at("/configMap/name").asString(""));
            for (JsonNode mount : container.get("volumeMounts")) {
                if (!source.isEmpty() && mount.get("name").equals(volume.get("name"))) {
                    mounts.put(mount.get("mountPath").asString(), folder.resolve(source));
                }
            }
        }
        return new Container(
                container.get("name").asString(), Tools.strings(container.get("args")), environment, mounts);
    }
}
