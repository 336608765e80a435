package dev.xokepoint.cli.terminal;

import dev.xokepoint.kit.Invisible;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Rows whose columns line up.
public final class Table {
    /// One long cell must not push every row off the screen.
    private static final int MAX_WIDTH = 48;

    private final List<List<String>> rows = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>();

    public Table row(String... cells) {
        List<String> row = Stream.of(cells).map(Invisible::spelled).toList();
        for (int column = 0; column < row.size(); column++) {
            if (column == widths.size()) {
                widths.add(0);
            }
            widths.set(column, Math.clamp(row.get(column).length(), widths.get(column), MAX_WIDTH));
        }
        rows.add(row);
        return this;
    }

    public List<String> lines() {
        return rows.stream().map(this::line).toList();
    }

    private String line(List<String> row) {
        var line = new StringBuilder();
        for (int column = 0; column < row.size(); column++) {
            String cell = row.get(column);
            line.append("  ").append(cell).repeat(' ', Math.max(0, widths.get(column) - cell.length()));
        }
        return line.toString().stripTrailing();
    }
}
