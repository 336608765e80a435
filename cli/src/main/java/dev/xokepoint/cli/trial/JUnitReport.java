package dev.xokepoint.cli.trial;

import static java.util.stream.Collectors.joining;

import com.google.common.xml.XmlEscapers;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Invisible;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Writes results in the XML that CI systems show on a pull request. `suite` is the cases file.
record JUnitReport(Path file, String suite) {
    void write(List<Result> results) {
        var cases = new StringBuilder();
        int failures = 0;
        for (Result result : results) {
            String body = "";
            if (!result.passed()) {
                failures++;
                body = element("failure", result.cause(), result.details());
            } else if (!result.details().isEmpty()) {
                body = "<system-out>" + text(result.details()) + "</system-out>";
            }
            cases.append(testCase(result.test().name(), result.test().line(), body));
        }
        write(results.size(), failures, 0, cases.toString());
    }

    /// For a run that could judge no case.
    void write(CommandException refusal) {
        String error = element("error", String.valueOf(refusal.getMessage()), refusal.details());
        write(1, 0, 1, testCase("The files are valid", 1, error));
    }

    private void write(int tests, int failures, int errors, String cases) {
        String xml = """
                <?xml version="1.0" encoding="UTF-8"?>
                <testsuites>
                <testsuite name="%s" tests="%s" failures="%s" errors="%s" skipped="0">
                %s</testsuite>
                </testsuites>
                """.formatted(escape(suite), tests, failures, errors, cases);
        try {
            if (Files.isRegularFile(file) && !holdsAtMostXml()) {
                throw new CommandException(file + " holds something other than a report: give --junit another file.");
            }
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null) {
                Files.createDirectories(folder);
            }
            Files.writeString(file, xml);
        } catch (IOException e) {
            throw new CommandException("Cannot write the report " + file + ": " + e, e);
        }
    }

    private boolean holdsAtMostXml() throws IOException {
        try (var in = Files.newInputStream(file)) {
            int first = in.read();
            return first == -1 || first == '<';
        }
    }

    private String testCase(String name, int line, String body) {
        return "  <testcase name=\"%s\" classname=\"%s\" file=\"%2$s\" line=\"%s\">%s</testcase>\n"
                .formatted(escape(name), escape(suite), line, body);
    }

    private static String element(String tag, String message, List<String> lines) {
        return "<" + tag + " message=\"" + escape(message) + "\">" + text(lines) + "</" + tag + ">";
    }

    private static String text(List<String> lines) {
        return lines.stream().map(JUnitReport::escape).collect(joining("\n"));
    }

    /// XML cannot hold most control characters even as references, so they are spelled as on a terminal.
    private static String escape(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(Invisible.spelled(text));
    }
}
